"""A virtual board: real MicroPython behind a serial port, in real time."""
