"""CPython made to behave as MicroPython, so that many devices can run, and restart quickly, in one process."""
