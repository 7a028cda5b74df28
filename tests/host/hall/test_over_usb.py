"""The hall and virtual boards. Discovery is given a listing of our own, so no other port is ever opened."""

import os
import select
import subprocess
import sys
import tty
from contextlib import contextmanager

import pytest

from tapref.hall import reports
from tapref.hall.source import Inbox
from tapref.hall.usb import Usb
from tapref.sim.virtual.board import VirtualBoard
from tests.firmware.uplink.rig import file_matches, filed, owed
from tests.host.hall.rig import HallProcess, until

pytestmark = pytest.mark.board


@contextmanager
def station(number):
    with VirtualBoard(flashed=True) as board:
        with board.unplugged() as flash:
            flash.store().settings.set("station", {"id": f"table-{number}", "name": f"Table {number}"})
        yield board


@contextmanager
def discovering(listing, **times):
    messages, told = [], []
    usb = Usb(listing=lambda: list(listing))
    vars(usb).update(times, scan_s=0.05)
    usb.start(Inbox(messages.append, lambda *news: told.append(news)))
    try:
        yield messages, told
    finally:
        usb.stop()


def test_no_result_is_lost_or_doubled_whatever_is_killed(tmp_path):
    link = tmp_path / "ttyUSB0"  # a virtual board's own name may change when it is plugged in again
    with station(1) as one, station(2) as two:
        link.symlink_to(one.port)

        def all_counted_once():
            until(lambda: not owed(one) and not owed(two))
            assert hall.stored() == sorted(filed(one) + filed(two))

        def unplug():
            link.unlink()
            one.fault("vanish")
            until(lambda: hall.states()["table-1"] == "silent")

        def plug_in():
            one.plug_in()
            link.symlink_to(one.port)

        file_matches(two, 2)
        with HallProcess(tmp_path, "--port", link, "--port", two.port) as hall:
            all_counted_once()
            for kill, start in ((one.cut, lambda: None), (unplug, plug_in), (hall.kill, hall.start)):
                count = len(hall.stored())
                file_matches(one, 5)
                until(lambda count=count: len(hall.stored()) > count)
                kill()
                start()
                all_counted_once()

            with one.unplugged() as flash:
                flash.remove("/data/acknowledged")
            all_counted_once()
            assert len(hall.stored()) == 17
            until(lambda: hall.states() == {"table-1": "free", "table-2": "free"})
        assert [reset.cause for reset in two.resets() if reset.cause != "power"] == []


def test_boards_are_found_as_they_come_and_go():
    def states():
        return [reports.parse("status", each.payload).state for each in messages if each.kind == "status"]

    listing = []
    with station(1) as board, discovering(listing) as (messages, _):
        for _ in range(2):
            listing.append(board.port)
            until(lambda: states()[-1:] == ["free"])
            listing.clear()
            board.fault("vanish")
            until(lambda: states()[-1] == "silent")
            board.plug_in()


@pytest.mark.parametrize("chatter", [b"$GPGSA,A,1*1E\r\n", b""])
def test_another_device_is_sent_nothing_and_let_go_until_it_is_replugged(chatter):
    def is_open():
        watch = select.poll()
        watch.register(ours, select.POLLIN)
        return not any(events & select.POLLHUP for _, events in watch.poll(0))

    ours, theirs = os.openpty()
    tty.setraw(theirs)
    port = os.ttyname(theirs)
    os.close(theirs)
    listing = [port]
    with discovering(listing, stranger_s=0.2, silence_s=600 if chatter else 0.2) as (messages, told):
        until(lambda: (port, "stranger") in told, lambda: os.write(ours, chatter))
        until(lambda: not is_open())
        assert told[-1] == (port, "stranger")
        listing.clear()
        until(lambda: told[-1] == (port, ""))
        listing.append(port)
        until(lambda: told.count((port, "stranger")) == 2, lambda: os.write(ours, chatter))
    assert messages == []
    with pytest.raises(OSError):  # and not the bytes that it was sent
        os.read(ours, 1)
    os.close(ours)


def test_mpremote_still_works_on_a_station_that_is_talking():
    with station(1) as board:
        file_matches(board, 1)
        until(lambda: "tapref-result" in board.serial())
        command = [sys.executable, "-m", "mpremote", "connect", board.port, "exec", "print(6 * 7)"]
        assert subprocess.run(command, capture_output=True, text=True, timeout=120).stdout.strip() == "42"
