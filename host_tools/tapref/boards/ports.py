"""Which serial ports have a board behind them, and why one cannot be opened."""

import errno
import os
import re
import sys
from dataclasses import dataclass

import serial
from serial.tools import list_ports

from tapref.errors import TaprefError

# The USB bridges of ESP32 boards, by vendor and product. None stands for any product.
_BRIDGES = {
    (0x10C4, 0xEA60): "CP210x",
    (0x1A86, 0x7523): "CH340",
    (0x1A86, 0x7522): "CH340K",
    (0x1A86, 0x55D3): "CH343",
    (0x1A86, 0x55D4): "CH9102",
    (0x0403, None): "FTDI",
    (0x303A, None): "Espressif USB",
}


@dataclass(frozen=True)
class Port:
    name: str
    usb_id: str
    bridge: str | None  # None if no ESP32 board is known to use it

    def __str__(self) -> str:
        return f"{self.name} ({self.bridge or self.usb_id})"


def usb_ports() -> list[Port]:
    """Every USB serial port, without opening any."""
    found: dict[object, Port] = {}
    for entry in sorted(list_ports.comports(), key=lambda entry: _natural(entry.device)):
        if entry.vid is not None:
            bridge = _BRIDGES.get((entry.vid, entry.pid)) or _BRIDGES.get((entry.vid, None))
            # With a vendor's driver beside its own, macOS gives one bridge two names.
            socket = entry.location if entry.device.startswith("/dev/cu.") else None
            port = Port(entry.device, f"USB {entry.vid:04X}:{entry.pid or 0:04X}", bridge)
            found.setdefault(socket or entry.device, port)
    return list(found.values())


def boards() -> list[str]:
    """The names of the ports that look like an ESP32 board's."""
    return [port.name for port in usb_ports() if port.bridge]


def choose(named: str | None) -> str:
    """The port that the user named, or else the only board's."""
    if named == "":
        raise TaprefError("--port is empty; name a port, or leave the option out to have the board found")
    if named is not None:
        return named
    ports = usb_ports()
    likely = [port for port in ports if port.bridge]
    if len(likely) == 1:
        return likely[0].name
    if likely:
        raise TaprefError(f"several boards are plugged in; choose one with --port: {_listed(likely)}")
    if ports:
        raise TaprefError(f"no board was found; if it is one of these, name it with --port: {_listed(ports)}")
    driver = "" if sys.platform == "linux" else ", and install the driver of its USB chip (CP210x or CH340)"
    raise TaprefError(f"no board was found; plug one in with a USB cable that carries data{driver}")


def describe(name: str) -> Port | None:
    """What USB says of a port, if it is on USB."""
    names = {name.lower(), os.path.realpath(name).lower(), name.lower().replace("/dev/tty.", "/dev/cu.")}
    return next((port for port in usb_ports() if port.name.lower() in names), None)


def why_closed(name: str) -> TaprefError:
    """The cause and remedy for a port that would not open. mpremote keeps the cause to itself."""
    try:
        serial.serial_for_url(name, exclusive=True).close()
    except (OSError, ValueError) as error:
        return _explain(name, error)
    return _busy(name)


def _explain(name: str, error: Exception) -> TaprefError:
    code = getattr(error, "errno", None)
    # On Windows pyserial only quotes the error, and a port in use is "access denied".
    if code in (errno.EAGAIN, errno.EBUSY) or "PermissionError" in str(error):
        return _busy(name)
    if code in (errno.EACCES, errno.EPERM):
        return TaprefError(f"you have no permission to open {name}; {_permission_remedy(name)}")
    if code in (errno.ENOENT, errno.ENODEV, errno.ENXIO) or "FileNotFoundError" in str(error):
        others = [port for port in usb_ports() if port.bridge]
        remedy = f"try --port with {_listed(others)}" if others else "check its name and the board's cable"
        return TaprefError(f"there is no port {name}; {remedy}")
    if code == errno.EIO:
        return TaprefError(f"{name} does not respond; unplug the board and plug it in again")
    return TaprefError(f"{name} is not a serial port; leave --port out to have the board found")


def _busy(name: str) -> TaprefError:
    return TaprefError(f"{name} is busy; close the program that has it, such as Thonny or `tapref hall`")


def _permission_remedy(name: str) -> str:
    group = "dialout"
    if sys.platform != "win32":
        import grp

        try:
            group = grp.getgrgid(os.stat(name).st_gid).gr_name
        except (OSError, KeyError):
            group = "dialout"
    if group in ("root", "wheel", "tty"):
        return f"ask its owner, or run `sudo chmod a+rw {name}`"
    return f"run `sudo usermod -aG {group} $USER`, then log out and in again"


def _listed(ports: list[Port]) -> str:
    return ", ".join(map(str, ports))


def _natural(name: str) -> list[str]:
    return [part.zfill(9) if part.isdigit() else part for part in re.split(r"(\d+)", name)]
