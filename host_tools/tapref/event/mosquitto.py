"""Mosquitto's three files for an event: its configuration, its users, and who may use which topic."""

import base64
import getpass
import hashlib
import os
import secrets
from pathlib import Path

from tapref.event.description import HALL_USER, Event, Network

# Mosquitto's own count. The passwords are 128 random bits, which no count would strengthen.
_ITERATIONS = 101
_ACCESS = f"""\
pattern write tapref/%u/status
pattern write tapref/%u/result
pattern read tapref/%u/ack

user {HALL_USER}
topic read tapref/+/status
topic read tapref/+/result
topic write tapref/+/ack
"""


def write(event: Event, network: Network, folder: Path) -> Path:
    """Give the path of the configuration. The broker will listen on the event's address alone."""
    folder = folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    users = [HALL_USER, *(station.id for station in event.stations)]
    configuration = f"""\
listener {network.port} {network.broker}
allow_anonymous false
use_username_as_clientid true
max_packet_size 2048
password_file {folder / "passwords"}
acl_file {folder / "access"}
"""
    if os.name == "posix":
        # Started as root, Mosquitto becomes this user before it reads the two files.
        configuration += f"user {getpass.getuser()}\n"
    _write(folder / "passwords", "".join(f"{user}:{_hashed(network.password(user))}\n" for user in users))
    _write(folder / "access", _ACCESS)
    _write(folder / "mosquitto.conf", configuration)
    return folder / "mosquitto.conf"


def _write(path: Path, text: str) -> None:
    with open(path, "w", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(text)


def _hashed(password: str) -> str:
    """What `mosquitto_passwd` writes, without the password passing through a command line."""
    salt = secrets.token_bytes(12)
    key = hashlib.pbkdf2_hmac("sha512", password.encode(), salt, _ITERATIONS)
    return f"$7${_ITERATIONS}${base64.b64encode(salt).decode()}${base64.b64encode(key).decode()}"
