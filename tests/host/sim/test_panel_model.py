"""The panels' models against luma.oled, a driver written for the real chips."""

import random
from types import SimpleNamespace

import pytest
from luma.core.interface.serial import i2c
from luma.oled import device as luma
from PIL import Image

from tapref.sim.board.panels import KINDS, Panel

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:luma")

PICTURE = Image.frombytes("1", (128, 64), random.Random(1).randbytes(1024))


def paged(image):
    return bytes(
        sum(bool(image.getpixel((x, page * 8 + bit))) << bit for bit in range(8))
        for page in range(8)
        for x in range(128)
    )


def draw(driver, panel):
    """Show PICTURE through luma's own I2C framing."""
    bus = SimpleNamespace(
        write_i2c_block_data=lambda address, control, data: panel.write(address, bytes([control, *data]))
    )
    display = getattr(luma, driver)(i2c(bus=bus))
    display.display(PICTURE)
    return display


@pytest.mark.parametrize("kind", KINDS)
def test_luma_draws_the_right_pixels(kind):
    panel = Panel(kind)
    display = draw(kind, panel)
    assert panel.pixels() == paged(PICTURE)
    display.contrast(9)
    assert panel.brightness() == 9
    display.hide()
    assert panel.pixels() == bytes(1024)


def test_ssd1306_driver_leaves_an_sh1106_full_of_noise():
    panel = Panel("sh1106")
    draw("ssd1306", panel)
    assert sum(a != b for a, b in zip(panel.pixels(), paged(PICTURE), strict=True)) > 850


def test_sh1106_written_from_column_0_is_shifted_and_has_a_noisy_edge():
    panel = Panel("sh1106")
    panel.write(0x3C, b"\x00\xa1\xc8\xaf")
    for page in range(8):
        panel.write(0x3C, bytes([0x80, 0xB0 + page, 0x80, 0, 0x80, 0x10, 0x40, *range(128)]))
    rows = [panel.pixels()[start : start + 128] for start in range(0, 1024, 128)]
    assert {row[:126] for row in rows} == {bytes(range(2, 128))}
    assert len({row[126:] for row in rows}) == 8


@pytest.mark.parametrize(
    ("command", "flip"), [(0xA0, Image.Transpose.FLIP_LEFT_RIGHT), (0xC0, Image.Transpose.FLIP_TOP_BOTTOM)]
)
def test_scan_direction_mirrors_the_picture(command, flip):
    panel = Panel()
    display = draw("ssd1306", panel)
    display.command(command)
    display.display(PICTURE)
    assert panel.pixels() == paged(PICTURE.transpose(flip))


def test_ssd1306_stays_dark_without_its_charge_pump():
    panel = Panel()
    panel.write(0x3C, b"\x00\xaf")
    assert not any(panel.pixels())
    panel.write(0x3C, b"\x00\x8d\x14")
    assert any(panel.pixels())


def test_another_address_is_not_acknowledged():
    with pytest.raises(OSError, match="19"):
        Panel(address=0x3D).write(0x3C, b"\x00\xaf")


def test_unknown_chip_is_refused():
    with pytest.raises(ValueError, match="try ssd1306, sh1106, ssd1309"):
        Panel().fault("display-chip", "st7735")


def test_sh1106_passes_for_an_ssd1306_when_first_asked():
    panel = Panel("sh1106")
    assert [panel.read(0x3C, 1)[0] & 0x0F for _ in range(3)] == [6, 8, 8]
