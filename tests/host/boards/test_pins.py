from pathlib import Path

import pytest

from referee.board import PINS
from tapref.boards import pins
from tapref.errors import TaprefError
from tests.host.boards.rig import SAMPLES


def read(text):
    Path("pins.toml").write_text(text)
    return pins.read(Path("pins.toml"))


def test_the_kept_sample_opens():
    assert pins.read(SAMPLES / "pins.toml") == {"buzzer": 14, "reader_miso": 34, "reader_select": 5}


@pytest.mark.parametrize(
    "text", ["buzzer = 14", '[PINS]\nBuzzer = "GPIO 14"', '\ufeffbuzzer = "D14"\r\nok = 25']
)
def test_a_pin_is_read_as_makers_write_it(text):
    assert read(text) == {"buzzer": 14}


def test_the_usual_pins_pass_and_override_nothing():
    assert read("".join(f"{name} = {number}\n" for name, number in PINS.items())) == {}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("buzzer = 12", r"strapping pin.*allow = \[12\]"),
        ("buzzer = 16", "PSRAM"),
        ("buzzer = 7\nallow = [7]", "flash chip"),
        ("buzzer = 1", "serial line"),
        ("buzzer = 24", "not on the ESP32"),
        ("ok = 35", "no pull-up"),
        ("buzzer = 21", "oled_sda and buzzer are both on GPIO 21"),
        ("buzzer = 26\nback = 14", "only a button"),
        ("buzzer = 40", "not a GPIO number"),
        ("buzzer = true", "not a GPIO number"),
        ("buzer = 14", "did you mean 'buzzer'"),
        ("buzzer = 14\n[pins]\nbuzzer = 13", "given twice"),
        ("buzzer = GPIO14", "pins.toml:1: not TOML"),
        ("format = 2", "newer Tapref"),
    ],
)
def test_an_unfit_pin_is_refused_with_its_cause(text, cause):
    with pytest.raises(TaprefError, match=cause):
        read(text)


def test_every_fault_is_named_before_a_board_is_looked_for(tapref):
    Path("pins.toml").write_text("ok = 0\nleft = 6\nfoo = 1")
    assert tapref("flash", "--pins", "pins.toml", status=1).count("pins.toml: ") == 3
