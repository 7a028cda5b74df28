"""The simulated device: the firmware, unchanged, on models of its chips."""
