import errno
import json
import os
import time
from types import SimpleNamespace

import pytest
import serial
from serial.tools import list_ports

from tapref import build
from tapref.boards import files, ports
from tapref.boards.connection import connect, request
from tapref.errors import TaprefError
from tapref.sim.virtual.board import VirtualBoard
from tests.host.boards.rig import hear

CP2102, CH340, MODEM = (0x10C4, 0xEA60), (0x1A86, 0x7523), (0x2341, 0x0043)


@pytest.fixture
def plug(monkeypatch):
    def listing(*devices):
        entries = [
            SimpleNamespace(device=name, vid=usb[0], pid=usb[1], location=place)
            for name, usb, place in devices
        ]
        monkeypatch.setattr(list_ports, "comports", lambda: entries)

    return listing


@pytest.mark.parametrize("name", ["/dev/ttyUSB0", "/dev/cu.usbserial-0001", "COM7"])
def test_the_only_board_is_found_among_other_ports(plug, name):
    plug(("/dev/ttyS0", (None, None), None), ("/dev/ttyACM0", MODEM, "1-1"), (name, CP2102, "1-2"))
    assert ports.choose(None) == name
    assert ports.describe(name).bridge == "CP210x"


def test_a_board_with_two_drivers_on_macos_is_one_board(plug):
    plug(("/dev/cu.usbserial-0001", CP2102, "20-1"), ("/dev/cu.SLAB_USBtoUART", CP2102, "20-1"))
    assert len(ports.boards()) == 1


def test_several_boards_are_listed_in_order(plug):
    plug(("COM10", CH340, "1-1"), ("COM9", CP2102, "1-2"))
    with pytest.raises(TaprefError, match=r"--port: COM9 \(CP210x\), COM10 \(CH340\)"):
        ports.choose(None)


def test_an_unknown_usb_port_is_offered_but_never_chosen(plug):
    plug(("COM4", MODEM, "1-1"))
    with pytest.raises(TaprefError, match=r"no board was found.*COM4 \(USB 2341:0043\)"):
        ports.choose(None)


@pytest.mark.parametrize(
    "command", ["flash", "doctor", "test", "backup b.zip", "export m", "cards export t.csv"]
)
def test_with_no_board_each_command_says_so_in_a_sentence(tapref, command):
    printed = tapref(*command.split(), status=1)
    assert printed.startswith("tapref: no board was found; plug one in") and printed.count("\n") == 1


def test_a_missing_port_and_a_plain_file_are_named(tapref, tmp_path):
    assert "there is no port" in tapref("doctor", "--port", tmp_path / "gone", status=1)
    (tmp_path / "notes").write_text("mine")
    assert "is not a serial port" in tapref("doctor", "--port", tmp_path / "notes", status=1)
    assert (tmp_path / "notes").read_text() == "mine"


@pytest.mark.parametrize(
    ("error", "sentence"),
    [
        (serial.SerialException(errno.EACCES, "could not open port"), "no permission.*usermod -aG dialout"),
        (serial.SerialException("could not open port: PermissionError(13, 'Access is denied.')"), "is busy"),
        (serial.SerialException("could not open port: FileNotFoundError(2, '')"), "there is no port"),
    ],
)
def test_a_refusal_of_the_system_gets_its_remedy(monkeypatch, error, sentence):
    def refuse(*_, **__):
        raise error

    monkeypatch.setattr(serial, "serial_for_url", refuse)
    with pytest.raises(TaprefError, match=sentence), connect("no-such-port"):
        pass


def test_a_port_that_another_program_has_is_busy(tapref):
    near, far = os.openpty()
    with serial.Serial(os.ttyname(far), exclusive=True) as other:
        assert "is busy; close the program" in tapref("flash", on=other, status=1)
    os.close(near)
    os.close(far)


def test_a_call_is_one_literal_whatever_its_text():
    text = "'); import os #\"\\\n\x03\x04é"
    heard = []
    exec(request("put", text), {"_call": heard.append, "__builtins__": {}})
    assert json.loads(heard[0]) == ["put", [text]]
    assert request("put", text).isascii() and request("put", text).isprintable()


@pytest.mark.board
@pytest.mark.parametrize("fault", [("serial-reset", 2500), ("serial-handshake", 2)])
def test_a_board_that_misses_the_first_handshakes_is_reached(board, fault):
    board.fault(*fault)
    with connect(board.port) as reached:
        assert reached.micropython[:2] == (1, 29)


@pytest.mark.board
@pytest.mark.parametrize("command", ["flash", "doctor"])
def test_a_foreign_device_gets_one_sentence_in_time(tapref, blank, command):
    blank.fault("serial-foreign")
    start = time.monotonic()
    printed = tapref(command, on=blank, status=1)
    assert time.monotonic() - start < 15
    assert f"the device on {blank.port}" in printed and "another --port" in printed
    assert printed.count("\n") == 1


@pytest.mark.parametrize("command", ["flash", "doctor", "test"])
def test_a_wrong_port_is_reported_without_waiting_for_the_compiler(tapref, monkeypatch, command):
    monkeypatch.setattr(build, "board_files", lambda: pytest.fail("it compiled first"))
    assert "there is no port" in tapref(command, "--port", "gone", status=1)


@pytest.mark.board
def test_a_board_whose_first_read_of_its_flash_fails_is_not_taken_for_blank():
    boot = b"""import os, time
with open("boots", "a") as file:
    file.write("+")
if os.stat("boots")[6] == 2:
    print("flash read err, 1000")
    time.sleep(60)
"""
    with VirtualBoard(data={"/boot.py": boot}) as board:
        hear(board, ">>> ")
        with connect(board.port) as reached:
            assert len(files.read(reached, "/boots")) > 2


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["flash", "--port", ""], "--port is empty"),
        (["flash", "--baud", "0"], "no speed"),
        (["image", "--out", "mine.xlsx"], "takes a folder"),
        (["backup", "mine.xlsx"], "exists and is not a backup"),
        (["cards", "import", "mine.xlsx"], "save the sheet as CSV"),
    ],
)
def test_a_slip_on_the_command_line_gets_a_sentence_and_harms_no_file(tapref, tmp_path, words, cause):
    (tmp_path / "mine.xlsx").write_bytes(b"mine")
    printed = tapref(*words, status=1)
    assert cause in printed and printed.count("\n") == 1
    assert (tmp_path / "mine.xlsx").read_bytes() == b"mine"
