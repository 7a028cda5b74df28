"""The reader's model against pi-rc522, a driver written for the real chip, and against the standards."""

import importlib
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from tapref.sim.board.rc522 import FAULTS, Rc522
from tapref.sim.board.tags import ACTIVE, HALT, IDLE, READY, Tag, crc_a

CLASSIC = bytes.fromhex("DEADBEEF")
NTAG = bytes.fromhex("04A1B2C3D4E580")
COMMAND, COM_IRQ, ERROR, FIFO, LEVEL, CONTROL, FRAMING, COLL = 1, 4, 6, 9, 10, 12, 13, 14
TX_MODE, RX_MODE, TX_CONTROL, TX_ASK, VERSION = 0x12, 0x13, 0x14, 0x15, 0x37
TIMER_IRQ, RX_IRQ, TX_IRQ = 0x01, 0x20, 0x40


@pytest.fixture
def peer(monkeypatch):
    """pi-rc522 and the model that it is wired to."""
    chip = Rc522(SimpleNamespace(now_us=0), instant=True)
    bus = MagicMock(xfer2=lambda data: list(chip.transfer(bytes(data))))
    monkeypatch.setitem(sys.modules, "spidev", SimpleNamespace(SpiDev=lambda: bus))
    monkeypatch.setitem(sys.modules, "RPi", MagicMock())
    monkeypatch.setitem(sys.modules, "RPi.GPIO", MagicMock())
    yield importlib.import_module("pirc522").RFID(), chip
    for name in [name for name in sys.modules if name.startswith("pirc522")]:
        del sys.modules[name]


@pytest.mark.parametrize("uid", [CLASSIC, NTAG])
def test_pi_rc522_reads_a_uid(peer, uid):
    driver, chip = peer
    assert driver.read_id() is None
    chip.place(uid)
    assert bytes(driver.read_id()) == uid


def test_pi_rc522_finds_that_a_held_card_answers_every_other_poll(peer):
    driver, chip = peer
    chip.place(CLASSIC)
    assert [driver.read_id() is not None for _ in range(4)] == [True, False, True, False]


def test_pi_rc522_gets_an_error_from_two_cards(peer):
    driver, chip = peer
    chip.place(CLASSIC)
    chip.place(bytes.fromhex("DEADBE00"))
    assert driver.request() == (False, 16)
    assert driver.anticoll() == (True, [])


@pytest.mark.parametrize(("data", "crc"), [("0000", "a01e"), ("1234", "26cf"), ("5000", "57cd")])
def test_crc_is_that_of_the_standard(peer, data, crc):
    assert crc_a(bytes.fromhex(data)).hex() == crc
    assert bytes(peer[0].calculate_crc(bytes.fromhex(data))).hex() == crc


class Bus:
    """The model in real time, register by register, with its field on."""

    def __init__(self, *uids):
        self.now_us = 0
        self.chip = Rc522(self)
        self.write(TX_ASK, 0x40)
        self.write(TX_CONTROL, 0x83)
        for uid in uids:
            self.chip.place(uid)
        self.now_us += 5000

    def write(self, register, *values):
        self.chip.transfer(bytes([register << 1, *values]))

    def read(self, register):
        return self.chip.transfer(bytes([register << 1 | 0x80, 0]))[1]

    def send(self, frame, framing=0):
        self.write(COMMAND, 0)
        self.write(COM_IRQ, 0x7F)
        self.write(LEVEL, 0x80)
        self.write(FIFO, *frame)
        self.write(FRAMING, framing)
        self.write(COMMAND, 0x0C)
        self.write(FRAMING, 0x80 | framing)

    def ask(self, frame, framing=0):
        self.send(frame, framing)
        self.now_us += 2000
        return bytes(self.read(FIFO) for _ in range(self.read(LEVEL)))


def test_reset_restores_the_datasheets_values_once_the_crystal_runs():
    bus = Bus()
    bus.chip.set_reset(0)
    bus.chip.set_reset(1)
    assert bus.read(VERSION) == 0
    bus.now_us += 2000
    registers = (COMMAND, COM_IRQ, 0x11, TX_CONTROL, TX_ASK, 0x26, VERSION)
    assert [bus.read(register) for register in registers] == [0x20, 0x14, 0x3F, 0x80, 0, 0x48, 0x92]


def test_reply_takes_its_time_in_the_air():
    bus = Bus(NTAG)
    bus.send(b"\x26", 7)
    flags = []
    for step in (50, 150, 200):
        bus.now_us += step
        flags.append(bus.read(COM_IRQ))
    assert flags == [0, TX_IRQ, TX_IRQ | RX_IRQ]
    assert [bus.read(FIFO), bus.read(FIFO)] == [0x44, 0]


@pytest.mark.parametrize(("uids", "flag"), [((), TIMER_IRQ), ((NTAG,), RX_IRQ)])
def test_timer_runs_out_only_without_a_reply(uids, flag):
    bus = Bus(*uids)
    for register, value in ((0x2A, 0x80), (0x2B, 0xA9), (0x2C, 0x03), (0x2D, 0xE8)):  # 25 ms
        bus.write(register, value)
    bus.send(b"\x26", 7)
    bus.now_us += 24_900
    assert not bus.read(COM_IRQ) & TIMER_IRQ
    bus.now_us += 400
    assert bus.read(COM_IRQ) == TX_IRQ | flag


@pytest.mark.parametrize(("register", "value"), [(TX_CONTROL, 0x80), (TX_ASK, 0), (TX_MODE, 0x10)])
def test_tag_needs_the_carrier_full_modulation_and_the_right_speed(register, value):
    bus = Bus(NTAG)
    bus.write(register, value)
    assert bus.ask(b"\x26", 7) == b""


def test_request_must_be_a_short_frame():
    assert Bus(NTAG).ask(b"\x26") == b""


def test_collision_is_located_and_resolved_bit_by_bit():
    bus = Bus(bytes.fromhex("11223344"), bytes.fromhex("11263344"))
    bus.ask(b"\x26", 7)
    bus.ask(b"\x93\x20")
    assert (bus.read(ERROR), bus.read(COLL) & 0x3F) == (0x08, 11)
    assert bus.ask(b"\x93\x33\x11\x06", 0x33).hex() == "20334440"
    assert bus.read(ERROR) == 0


def test_chip_adds_and_checks_the_crc_when_asked():
    bus = Bus(CLASSIC)
    bus.ask(b"\x26", 7)
    part = bus.ask(b"\x93\x20")
    bus.write(TX_MODE, 0x80)
    bus.write(RX_MODE, 0x80)
    assert bus.ask(b"\x93\x70" + part) == b"\x08"


def test_fifo_overflows_at_64_bytes():
    bus = Bus()
    bus.write(FIFO, *range(65))
    assert (bus.read(LEVEL), bus.read(ERROR)) == (64, 0x10)


def test_tag_woken_from_halt_goes_back_to_halt():
    tag = Tag(CLASSIC)
    select = bytes.fromhex("9370DEADBEEF22")
    steps = [
        (b"\x26", 7, READY),
        (select + b"\0\0", 0, IDLE),
        (b"\x26", 7, READY),
        (select + crc_a(select), 0, ACTIVE),
        (b"\x50\x00\x57\xcd", 0, HALT),
        (b"\x26", 7, HALT),
        (b"\x52", 7, READY),
        (b"\x52", 7, HALT),
    ]
    for frame, last_bits, state in steps:
        tag.hear(frame, last_bits)
        assert tag.state == state


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["reader-nosie"], "no fault reader-nosie"),
        (["reader-noise", "lots"], "from 0 to 100"),
        (["reader-version", "100"], "FF in hexadecimal"),
        (["reader-reset", "3"], "takes no argument"),
    ],
)
def test_bad_fault_names_its_cause(words, cause):
    with pytest.raises(ValueError, match=cause):
        Bus().chip.fault(*words)


@pytest.mark.parametrize("name", FAULTS)
def test_every_fault_works_without_arguments_and_can_be_mended(name):
    bus = Bus()
    bus.chip.fault(name)
    bus.chip.fault("reader-ok")
    assert bus.read(TX_CONTROL) & 0x80


def test_start_send_must_be_cleared_between_frames():
    bus = Bus()
    bus.ask(b"\x52", 7)
    bus.write(COM_IRQ, 0x7F)
    bus.write(FIFO, 0x52)
    bus.write(COMMAND, 0x0C)
    for writes, sent in (([0x87], 0), ([0x07, 0x87], TX_IRQ)):
        bus.write(FRAMING, *writes)
        bus.now_us += 2000
        assert bus.read(COM_IRQ) & TX_IRQ == sent
