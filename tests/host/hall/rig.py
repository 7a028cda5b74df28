"""`tapref hall` in a process of its own, which a test can kill."""

import asyncio
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import aiohttp


def until(condition, meanwhile=lambda: None, seconds=120):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "it never came true"
        meanwhile()
        time.sleep(0.05)
    return outcome


class HallProcess:
    """Its arguments must keep it from this computer's serial ports: --no-usb, --demo or a port's name."""

    def __init__(self, folder, *arguments):
        self.database, self.log = folder / "hall.sqlite3", folder / "hall.log"
        self._arguments = [*arguments, "--database", self.database, "--no-browser", "--port", "0"]

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        with self.log.open("a") as log:
            command = [sys.executable, "-m", "tapref", "hall", *self._arguments]
            self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True)
        line = self.process.stdout.readline()
        assert "http://127.0.0.1:" in line, self.log.read_text()
        self.address = line.split()[-1]

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def stored(self):
        with closing(sqlite3.connect(self.database)) as database:
            return sorted(match for (match,) in database.execute("SELECT match_id FROM results"))

    def view(self):
        async def first_message():
            async with (
                aiohttp.ClientSession() as session,
                session.ws_connect(self.address + "socket") as socket,
            ):
                return await socket.receive_json()

        return asyncio.run(first_message())

    def states(self):
        return {station["id"]: station["state"] for station in self.view()["stations"]}
