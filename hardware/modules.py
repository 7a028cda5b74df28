"""The bought modules' pins, as they are printed, and which of the ESP32's may be used."""

from collections.abc import Mapping
from dataclasses import dataclass

_NAMED_GPIOS = {"VP": 36, "VN": 39, "TX0": 1, "RX0": 3, "TX2": 17, "RX2": 16, "TX": 1, "RX": 3}


@dataclass(frozen=True)
class DevBoard:
    """An ESP32 board with its parts up and its USB socket toward you. Rows start at the antenna."""

    name: str
    gpio_prefix: str
    left: tuple[str, ...]
    right: tuple[str, ...]

    @property
    def pin_count(self) -> int:
        return len(self.left) + len(self.right)

    def label(self, gpio: int) -> str:
        """What is printed beside a GPIO."""
        for label in self.left + self.right:
            if label == f"{self.gpio_prefix}{gpio}" or _NAMED_GPIOS.get(label) == gpio:
                return label
        raise ValueError(f"GPIO {gpio} has no pin on the {self.name}")

    def places(self, label: str) -> list[str]:
        """Every pin with this label, as a row and a count from the antenna: `left 6`."""
        rows = {"left": self.left, "right": self.right}
        return [f"{side} {n}" for side, row in rows.items() for n, pin in enumerate(row, 1) if pin == label]


def _row(labels: str) -> tuple[str, ...]:
    return tuple(labels.split())


DEVKIT_30 = DevBoard(
    "ESP32 DevKit V1",
    "D",
    left=_row("EN VP VN D34 D35 D32 D33 D25 D26 D27 D14 D12 D13 GND VIN"),
    right=_row("D23 D22 TX0 RX0 D21 D19 D18 D5 TX2 RX2 D4 D2 D15 GND 3V3"),
)
# Its D0 to D3, CMD and CLK are the flash chip's lines, not GPIO 0 to 3.
DEVKIT_38 = DevBoard(
    "ESP32 DevKitC",
    "",
    left=_row("3V3 EN VP VN 34 35 32 33 25 26 27 14 12 GND 13 D2 D3 CMD 5V"),
    right=_row("GND 23 22 TX RX 21 GND 19 18 5 17 16 4 0 2 15 D1 D0 CLK"),
)
DEV_BOARDS = (DEVKIT_30, DEVKIT_38)

READER_PINS = _row("SDA SCK MOSI MISO IRQ GND RST 3.3V")
# Some batches swap the first two.
OLED_PINS = _row("GND VCC SCL SDA")

# The module's pin for each signal of the pin table. The RC522 prints SDA beside its chip select.
READER_SIGNALS = {
    "reader_select": "SDA",
    "reader_sck": "SCK",
    "reader_mosi": "MOSI",
    "reader_miso": "MISO",
    "reader_reset": "RST",
}
OLED_SIGNALS = {"oled_scl": "SCL", "oled_sda": "SDA"}
BUTTON_NAMES = {"back": "Back", "left": "Left", "right": "Right", "ok": "OK"}

_RESERVED = {
    "a strapping pin": (0, 2, 5, 12, 15),
    "a flash pin": (6, 7, 8, 9, 10, 11),
    "a PSRAM pin": (16, 17),
    "a serial pin": (1, 3),
}
_INPUT_ONLY = range(34, 40)
# Every other signal is an output, or an input that needs the ESP32's pull-up.
_PLAIN_INPUTS = ("reader_miso",)


def pin_faults(pins: Mapping[str, int]) -> list[str]:
    """What is wrong with a pin table, a sentence each."""
    faults = []
    users: dict[int, str] = {}
    for signal, gpio in pins.items():
        reasons = [reason for reason, gpios in _RESERVED.items() if gpio in gpios]
        if gpio in _INPUT_ONLY and signal not in _PLAIN_INPUTS:
            reasons.append("input-only, with no pull-up")
        if users.setdefault(gpio, signal) != signal:
            reasons.append(f"taken by {users[gpio]}")
        faults += [f"{signal}: GPIO {gpio} is {reason}" for reason in reasons]
        for board in DEV_BOARDS:
            try:
                board.label(gpio)
            except ValueError as error:
                faults.append(f"{signal}: {error}")
    return faults
