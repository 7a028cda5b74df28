"""The pin table against the committed circuit, wiring pictures and guide."""

from xml.etree import ElementTree

import pytest

from hardware import netlist, paths, tables, wires
from hardware.modules import DEV_BOARDS, DEVKIT_30, DEVKIT_38, READER_PINS, pin_faults
from referee.board import PINS

CIRCUIT = netlist.read_circuit(paths.ROOT / paths.NETLIST)
SPARE = next(gpio for gpio in range(40) if not pin_faults({**PINS, "spare": gpio}))
# Where each signal must arrive on the carrier.
ARRIVALS = {
    "back": ("SW1", "1"),
    "left": ("SW2", "1"),
    "right": ("SW3", "1"),
    "ok": ("SW4", "1"),
    "oled_scl": ("J4", "3"),
    "oled_sda": ("J4", "4"),
    "reader_select": ("J3", "1"),
    "reader_sck": ("J3", "2"),
    "reader_mosi": ("J3", "3"),
    "reader_miso": ("J3", "4"),
    "reader_reset": ("J3", "7"),
    "buzzer": ("R1", "1"),
}


def circuit_follows(pins):
    def socket_pin(gpio):
        row, number = DEVKIT_30.places(DEVKIT_30.label(gpio))[0].split()
        return {"left": "J1", "right": "J2"}[row], number

    return all(
        CIRCUIT.nets.get(socket_pin(gpio)) == CIRCUIT.nets[ARRIVALS[name]] for name, gpio in pins.items()
    )


def picture_follows(board, pins):
    picture = ElementTree.parse(paths.ROOT / paths.OUT / f"wiring-{board.pin_count}-signals.svg")
    words = "|".join(text.text.strip() for text in picture.iterfind(".//{*}text"))
    starts = [wire.start for wire in wires.wires(board, pins)["signals"] if wire.start.part == wires.ESP32]
    return "|".join(f"{start.pin}|{start.place}" for start in starts) in words


def page_follows(page, pins):
    text = (paths.ROOT / page).read_text(encoding="utf-8")
    return tables.fill(text, pins) == text


def test_no_pin_is_misused():
    assert pin_faults(PINS) == []


@pytest.mark.parametrize(
    ("signal", "gpio", "reason"),
    [
        ("buzzer", 12, "strapping"),
        ("ok", 0, "strapping"),
        ("reader_sck", 6, "flash"),
        ("reader_reset", 16, "PSRAM"),
        ("oled_sda", 1, "serial"),
        ("buzzer", 34, "input-only"),
        ("left", 39, "no pull-up"),
        ("buzzer", PINS["ok"], "taken by ok"),
        ("back", 20, "has no pin"),
    ],
)
def test_misused_pin_is_named(signal, gpio, reason):
    assert any(fault.startswith(signal) and reason in fault for fault in pin_faults({**PINS, signal: gpio}))


def test_input_only_pin_may_carry_miso():
    assert pin_faults({**PINS, "reader_miso": 35}) == []


def test_flash_line_d2_is_not_taken_for_gpio_2():
    assert DEVKIT_38.places(DEVKIT_38.label(2)) == ["right 15"]


def test_circuit_wiring_and_guide_follow_the_pin_table():
    assert circuit_follows(PINS), "run `make hardware`"
    assert all(picture_follows(board, PINS) for board in DEV_BOARDS), "run `make hardware`"
    assert all(page_follows(page, PINS) for page in paths.PAGES), "run `make hardware`"


@pytest.mark.parametrize("signal", PINS)
def test_moved_signal_is_noticed_everywhere(signal):
    moved = {**PINS, signal: SPARE}
    assert not circuit_follows(moved)
    assert not any(picture_follows(board, moved) for board in DEV_BOARDS)
    assert not any(page_follows(page, moved) for page in paths.PAGES)


@pytest.mark.parametrize("board", DEV_BOARDS, ids=lambda board: board.name)
def test_jumper_wires_make_the_carriers_connections(board):
    leads = [wire for half in wires.wires(board, PINS).values() for wire in half]
    ends = [end for wire in leads for end in (wire.start, wire.end)]
    assert len(set(ends)) == len(ends), "a pin takes only one plug"

    def metal(end):
        if end.part in (wires.SUPPLY_SPLICE, wires.GROUND_SPLICE):
            return end.part, ""
        return end.part, "near" if end.pin.startswith("near") else end.pin

    # Each wire starts at the ESP32, or at metal that an earlier wire reached.
    source = {metal(end): end.pin for end in ends if end.part == wires.ESP32}
    for wire in leads:
        if wire.start.part == wires.RESISTOR:
            source[metal(wire.start)] = source[wires.RESISTOR, "1"]
        source[metal(wire.end)] = source[metal(wire.start)]

    labels = {name.upper(): board.label(gpio) for name, gpio in PINS.items()} | {"3V3": "3V3", "GND": "GND"}
    expected = {
        (wires.READER, pin): CIRCUIT.nets.get(("J3", str(number)))
        for number, pin in enumerate(READER_PINS, 1)
    }
    expected |= {(wires.SCREEN, "SCL"): "OLED_SCL", (wires.SCREEN, "SDA"): "OLED_SDA"}
    expected |= {(wires.SCREEN, "VCC"): "3V3", (wires.SCREEN, "GND"): "GND"}
    expected |= {(wires.BUZZER, "+"): "BUZZER", (wires.BUZZER, "−"): "GND"}
    for signal, switch in wires.SWITCHES.items():
        expected |= {(switch, wires.SIGNAL_LEG): signal.upper(), (switch, "near"): "GND"}
    assert {pin: source.get(pin) for pin in expected} == {
        pin: labels.get(net) for pin, net in expected.items()
    }
