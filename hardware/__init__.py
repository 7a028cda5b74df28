"""The kit's electronics as source: wiring, circuit, carrier board and parts list."""
