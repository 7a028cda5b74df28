"""What a station tells a hall, over USB and Wi-Fi. See docs/hall.md."""
