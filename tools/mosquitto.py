"""A Mosquitto of our own on loopback, configured as `tapref event broker` does."""

import os
import shutil
import socket
import subprocess
import time
from pathlib import Path
from typing import Self

from tapref.event import description, mosquitto

WIFI_PASSWORD = "wifi-pass-4f1d"
SECRET = "secret-of-the-event-9c2e"


class Mosquitto:
    """It keeps nothing from one start to the next. It writes its `event` to `folder`/event.toml."""

    def __init__(self, folder: Path, stations: int) -> None:
        self._program = shutil.which("mosquitto", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))
        if not self._program:
            raise RuntimeError("Mosquitto was not found: run `make mosquitto`")
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.port: int = spare.getsockname()[1]
        path = folder / "event.toml"
        path.write_text(
            f'stations = {stations}\n[network]\nwifi = "Hall"\nwifi_password = "{WIFI_PASSWORD}"\n'
            f'broker = "127.0.0.1"\nport = {self.port}\nsecret = "{SECRET}"\n'
        )
        self.event = description.read(path)
        assert self.event.network
        self.network = self.event.network
        self._configuration = mosquitto.write(self.event, self.network, folder / "the broker")
        self._log = folder / "mosquitto.log"

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def start(self) -> None:
        with self._log.open("w") as log:
            self.process = subprocess.Popen([str(self._program), "-c", self._configuration], stderr=log)
        while " running" not in self._log.read_text():
            if self.process.poll() is not None:
                raise RuntimeError(f"Mosquitto did not start:\n{self._log.read_text()}")
            time.sleep(0.02)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
