"""CPython made to behave as MicroPython, so that one process runs many devices, and quickly."""
