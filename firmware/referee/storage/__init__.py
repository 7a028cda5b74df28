"""What the device keeps on flash."""
