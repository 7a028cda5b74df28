"""What runs beside the firmware, on CPython and on MicroPython alike: the ESP32 and the chips wired to it."""
