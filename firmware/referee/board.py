"""The one pin table: the firmware, the wiring picture, the circuit and the build guide all read it.

Each GPIO here is free on both the 30-pin and the 38-pin board, and is no strapping, flash,
PSRAM, serial or input-only pin.
"""

PINS = {
    # Each button closes to ground, against the ESP32's own pull-up.
    "left": 32,
    "right": 33,
    "ok": 25,
    "back": 26,
    "oled_sda": 21,
    "oled_scl": 22,
    "reader_sck": 18,
    "reader_miso": 19,
    "reader_mosi": 23,
    "reader_select": 27,
    "reader_reset": 4,
    # A passive buzzer, driven by PWM and silent while the pin is low.
    "buzzer": 13,
}
