"""Tools for a board on a serial port, over mpremote and esptool. See docs/board-tools.md."""
