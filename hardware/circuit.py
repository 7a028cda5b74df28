"""The carrier board's circuit, in SKiDL. Nets take the pin table's names, in capitals."""

import logging
import os
import re
from collections.abc import Mapping, Sequence
from contextlib import chdir
from tempfile import TemporaryDirectory
from typing import Any

from hardware.modules import BUTTON_NAMES, DEVKIT_30, OLED_SIGNALS, READER_PINS, READER_SIGNALS

os.environ.setdefault("KICAD6_SYMBOL_DIR", "/usr/share/kicad/symbols")
# As it is imported, SKiDL opens log files in the current folder and warns of each KiCad that is absent.
with TemporaryDirectory() as _scratch, chdir(_scratch):
    logging.disable(logging.WARNING)
    import skidl
    from skidl.logger import erc_logger, stop_log_file_output

    stop_log_file_output()
    logging.disable(logging.NOTSET)
logging.getLogger("skidl").setLevel(logging.ERROR)
skidl.set_default_tool(skidl.KICAD6)

_KIND = skidl.Pin.types
_ESP32_KINDS = {
    **dict.fromkeys(("EN", "VP", "VN", "D34", "D35"), _KIND.INPUT),
    "3V3": _KIND.PWROUT,
    "VIN": _KIND.PWROUT,
    "GND": _KIND.PASSIVE,
}
_READER_KINDS = {"MISO": _KIND.TRISTATE, "IRQ": _KIND.OUTPUT, "GND": _KIND.PWRIN, "3.3V": _KIND.PWRIN}
_RESISTOR = "Resistor_THT:R_Axial_DIN0207_L6.3mm_D2.5mm_P10.16mm_Horizontal"


def design(pins: Mapping[str, int]) -> Any:
    circuit = skidl.Circuit()
    with circuit:
        nets = {signal: skidl.Net(signal.upper()) for signal in pins}
        supply, ground = skidl.Net("3V3"), skidl.Net("GND")
        ground.drive = skidl.POWER

        esp32 = {DEVKIT_30.label(gpio): nets[signal] for signal, gpio in pins.items()}
        esp32 |= {"3V3": supply, "GND": ground}
        for reference, row, labels in (("J1", "left", DEVKIT_30.left), ("J2", "right", DEVKIT_30.right)):
            kinds = [_ESP32_KINDS.get(label, _KIND.BIDIR) for label in labels]
            _socket(reference, f"ESP32 {row}", labels, kinds, esp32)

        _reader(nets, supply, ground)
        _screen(nets, supply, ground)
        _buzzer(nets["buzzer"], supply, ground)
        for number, (signal, name) in enumerate(BUTTON_NAMES.items(), 1):
            switch = _part(f"SW{number}", name, "Switch:SW_Push", "Button_Switch_THT:SW_PUSH-12mm")
            nets[signal] & switch & ground
    return circuit


def erc_faults(circuit: Any) -> int:
    """Errors and warnings together. SKiDL prints them, but raises nothing."""
    circuit.ERC()
    return int(erc_logger.error.count + erc_logger.warning.count)


def netlist_text(circuit: Any) -> str:
    text = str(circuit.generate_netlist(file_=os.devnull, do_backup=False))
    # These tell when and from where it was made, and would change with no change to the circuit.
    text = re.sub(r'\((date|source) "[^"]*"\)', r'(\1 "")', text)
    return re.sub(r'\s*\(field\s+\(name "SKiDL Line"\)\s+"[^"]*"\)', "", text) + "\n"


def _reader(nets: dict[str, Any], supply: Any, ground: Any) -> None:
    wiring = {pin: nets[signal] for signal, pin in READER_SIGNALS.items()} | {"3.3V": supply, "GND": ground}
    _socket("J3", "RC522", READER_PINS, [_READER_KINDS.get(pin, _KIND.INPUT) for pin in READER_PINS], wiring)
    # The antenna's current comes in bursts, at the far end of the supply track.
    supply & _part("C1", "100n", "Device:C", "Capacitor_THT:C_Disc_D5.0mm_W2.5mm_P5.00mm") & ground
    supply & _part("C2", "47u", "Device:C_Polarized", "Capacitor_THT:CP_Radial_D5.0mm_P2.50mm") & ground


def _screen(nets: dict[str, Any], supply: Any, ground: Any) -> None:
    first, second = skidl.Net("OLED_1"), skidl.Net("OLED_2")
    wiring = {pin: nets[signal] for signal, pin in OLED_SIGNALS.items()} | {"1": first, "2": second}
    kinds = (_KIND.PASSIVE, _KIND.PASSIVE, _KIND.INPUT, _KIND.BIDIR)
    _socket("J4", "OLED", ("1", "2", "SCL", "SDA"), kinds, wiring)
    # The two supplies lie on one diagonal of a square, and the screen's pins on the other: turning both
    # caps by a quarter swaps the screen's supply, and no way of fitting them joins 3V3 to ground.
    jumpers = _part(
        "JP1",
        "OLED supply",
        "Connector_Generic:Conn_02x02_Odd_Even",
        "Connector_PinHeader_2.54mm:PinHeader_2x02_P2.54mm_Vertical",
    )
    for number, net in enumerate((supply, first, second, ground), 1):
        net & jumpers[number]


def _buzzer(drive: Any, supply: Any, ground: Any) -> None:
    base, high, low = skidl.Net("BASE"), skidl.Net("BUZZER_HIGH"), skidl.Net("BUZZER_LOW")
    transistor = _part("Q1", "PN2222A", "Device:Q_NPN_EBC", "Package_TO_SOT_THT:TO-92_Inline_Wide")
    drive & _part("R1", "1k", "Device:R", _RESISTOR) & base & transistor["B"]
    # Keeps it silent while the pin floats, from reset until the firmware starts.
    base & _part("R2", "10k", "Device:R", _RESISTOR) & ground & transistor["E"]
    supply & _part("R3", "47", "Device:R", _RESISTOR) & high
    high & _part("BZ1", "Buzzer", "Device:Buzzer", "Buzzer_Beeper:Buzzer_12x9.5RM7.6") & low & transistor["C"]
    # A coil needs the diode when it is switched off; a piezo disc needs the resistor, to discharge.
    diode = _part("D1", "1N4148", "Device:D", "Diode_THT:D_DO-35_SOD27_P10.16mm_Horizontal")
    high & diode["K,A"] & low
    high & _part("R4", "1k", "Device:R", _RESISTOR) & low


def _part(reference: str, value: str, symbol: str, footprint: str) -> Any:
    return skidl.Part(*symbol.split(":"), ref=reference, tag=reference, value=value, footprint=footprint)


def _socket(
    reference: str, value: str, labels: Sequence[str], kinds: Sequence[Any], wiring: Mapping[str, Any]
) -> None:
    """A socket whose pins behave, for ERC, as those of the module in it."""
    count = len(labels)
    footprint = f"Connector_PinSocket_2.54mm:PinSocket_1x{count:02}_P2.54mm_Vertical"
    socket = _part(reference, value, f"Connector_Generic:Conn_01x{count:02}", footprint)
    for number, (label, kind) in enumerate(zip(labels, kinds, strict=True), 1):
        pin = socket.p[number]
        pin.func = kind
        pin += wiring.get(label, socket.circuit.NC)
