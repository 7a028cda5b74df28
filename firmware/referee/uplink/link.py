"""Reports a station's state and results, and hears the hall's acknowledgements. No step of it waits."""

import asyncio
import json
import select
import sys
from binascii import hexlify
from time import time

from machine import unique_id
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from referee.devices import Devices
    from referee.storage.store import Store

_TICK_MS = const(100)
_BEAT_S = const(5)
_FLASH_FAULT_S = const(600)
# The UART's queue holds 128 bytes, and a write of more waits for the wire. A character takes up to two.
_PIECE = const(60)
_PIECE_MS = const(11)
_MOST_ENDINGS = const(24)


class Link:
    """The screens keep `state` ("free", "playing", "calling" or "faulty") and `game` up to date."""

    def __init__(self, store: "Store", devices: "Devices") -> None:
        self.state = "free"
        self.game: str | None = None
        self._store = store
        self._devices = devices
        self._task: Any = None
        self._wifi: Any = None

    # rare
    def start(self) -> None:
        """Switching the radio on is the one slow step, so call this before the first frame."""
        self.stop()
        station = self._store.settings.get("station")
        station = station if isinstance(station, dict) else {}
        board = hexlify(unique_id()).decode()
        self._id = station.get("id") or board
        self._head = {"v": 1, "station": self._id, "name": station.get("name") or "Tapref", "board": board}
        self._told: Any = None
        self._since = self._beat_at = self._resend_at = self._flash_fault_until = 0
        self._typed = self._acknowledged = self._fresh_heard = b""
        self._fresh: Any = None
        self._endings: list[int] = []
        network = self._store.settings.get("network")
        if network:
            try:
                from referee.uplink.wifi import Wifi

                self._wifi = Wifi(network, self._id, self._report({"state": "silent"}))
            except Exception as error:
                _complain(error)
        self._task = asyncio.create_task(self._run())

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        if self._wifi:
            self._wifi.close()
        self._task = self._wifi = None

    async def _run(self) -> None:
        serial = select.poll()
        serial.register(sys.stdin, select.POLLIN)
        while True:
            await asyncio.sleep_ms(_TICK_MS)
            try:
                self._listen(serial)
                await self._send_status()
                await self._send_result()
                await self._turn_to_next()
            except Exception as error:  # Play goes on, whatever happens here.
                _complain(error)
                await asyncio.sleep_ms(_BEAT_S * 1000)

    def _listen(self, serial: "Any") -> None:
        # An acknowledgement is a comment to the REPL. Ctrl-C never comes here: the UART's handler takes it.
        for _ in range(_PIECE):
            if not serial.poll(0):
                break
            byte = sys.stdin.buffer.read(1)
            if byte == b"\n":
                words, self._typed = self._typed.split(), b""
                if len(words) == 3 and words[:2] == [b"#ack", self._id.encode()]:
                    self._hear(words[2])
            else:
                self._typed = (b"" if byte == b"#" else self._typed[:_PIECE]) + byte
        if self._wifi and self._wifi.step(self._hear):
            self._beat_at = self._resend_at = 0

    def _hear(self, match_id: bytes) -> None:
        fresh, oldest = self._fresh, self._store.memo.get("unsent")
        if fresh and fresh["id"].encode() == match_id:
            self._fresh, self._fresh_heard, self._resend_at = None, match_id, 0
        if oldest and oldest["id"].encode() == match_id:
            self._acknowledged, self._resend_at = match_id, 0

    async def _send_status(self) -> None:
        now, devices, store = time(), self._devices, self._store
        if store.memo.pop("notice", None) or store.notices:
            self._flash_fault_until = now + _FLASH_FAULT_S
        faults = (not devices.reader_ok) | (not devices.panel_ok) << 1 | (now < self._flash_fault_until) << 2
        state = "faulty" if faults and self.state != "calling" else self.state
        told = self._told
        if not told or told[0] != state:
            self._since = now
        elif told[1] == self.game and told[2] == faults and now < self._beat_at:
            return
        self._told, self._beat_at = (state, self.game, faults), now + _BEAT_S
        names = [name for bit, name in enumerate(("reader", "panel", "flash")) if faults >> bit & 1]
        await self._send(
            "status", {"state": state, "game": self.game, "faults": names, "for": now - self._since}
        )

    async def _send_result(self) -> None:
        memo, now = self._store.memo, time()
        filed = memo.pop("filed", None)
        if filed:
            # The match just filed goes from memory, so a table that plays on is heard without reading flash.
            self._fresh, self._resend_at = filed, 0
            # A board has no calendar. For a result that must wait, it can at least say how long it did.
            self._endings = self._endings[2 - 2 * _MOST_ENDINGS :] + [filed["number"], now]
        result = self._fresh or (not self._acknowledged and memo.get("unsent"))
        if result and now >= self._resend_at:
            self._resend_at = now + _BEAT_S
            fields = {key: result[key] for key in result if key not in ("number", "pack", "station")}
            for at in range(0, len(self._endings), 2):
                if self._endings[at] == result["number"]:
                    fields["age"] = now - self._endings[at + 1]
            await self._send("result", fields)

    async def _turn_to_next(self) -> None:
        """Note an acknowledgement on flash, or find the next result there.

        Either would hold up a press, so it is done only at a free table, and one step at a time.
        """
        store = self._store
        if self.state != "free" or not (self._acknowledged or "unsent" not in store.memo):
            return
        from referee.storage import history

        await asyncio.sleep_ms(_PIECE_MS)
        if self.state != "free":
            store.release()
        elif self._acknowledged:
            history.acknowledge(store, self._acknowledged.decode())
            self._acknowledged = b""
        else:
            result = history.next_unacknowledged(store)
            if result and result["id"].encode() == self._fresh_heard:
                self._acknowledged = self._fresh_heard
            else:
                store.release()

    def _report(self, fields: "dict[str, Any]") -> str:
        fields.update(self._head)
        return json.dumps(fields, separators=(",", ":"))

    async def _send(self, kind: str, fields: "dict[str, Any]") -> None:
        report = self._report(fields)
        if self._wifi:
            self._wifi.publish(kind, report)
        line = "tapref-%s %s\n" % (kind, report)
        for at in range(0, len(line), _PIECE):
            sys.stdout.write(line[at : at + _PIECE])
            await asyncio.sleep_ms(_PIECE_MS)


def _complain(error: Exception) -> None:
    # The type alone: a message could quote the network's settings.
    print("Tapref: the link to the hall failed:", type(error).__name__)
