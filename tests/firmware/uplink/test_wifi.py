"""A station's radio, against a stand-in broker that misbehaves on request."""

import socket
import time
from contextlib import ExitStack, suppress

import pytest

from tapref.sim.device import Device
from tests.firmware.uplink.rig import STATION, file_matches, owed, play_a_match

PASSWORDS = {"key": "wifi-pass-4f1d", "password": "broker-pass-77aa"}
ACCEPTED, REFUSED = b"\x20\x02\x00\x00", b"\x20\x02\x00\x05"
CURSOR_BUDGET_MS = 40


class Broker:
    def __init__(self, stack):
        self._stack = stack
        self.listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        self.listener.setblocking(False)
        self.peers, self.heard = [], b""
        network = {"ssid": "Hall", "broker": "127.0.0.1", "port": self.listener.getsockname()[1]}
        self.settings = {"station": STATION, "network": network | PASSWORDS}

    def listen(self):
        with suppress(OSError):
            self.peers.append(self._stack.enter_context(self.listener.accept()[0]))
            self.peers[-1].setblocking(False)
        with suppress(OSError, IndexError):
            self.heard += self.peers[-1].recv(65536)

    def until(self, device, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, device.serial()[-500:]
            device.wait(200)
            time.sleep(0.001)
            self.listen()

    def answer(self, device, reply=ACCEPTED):
        self.heard = b""
        self.until(device, lambda: b"MQTT" in self.heard)
        self.peers[-1].send(reply)


@pytest.fixture
def broker():
    with ExitStack() as stack:
        yield Broker(stack)


@pytest.fixture
def device(broker):
    with Device(settings=broker.settings) as device:
        yield device


def publish(payload, flags=0):
    body = b"\x00\x12tapref/table-1/ack" + payload.encode()
    return bytes([0x30 | flags, len(body)]) + body


def press_ms(device):
    """From a press in a menu to its last pixel: wires, flash and waits, without the processor's time."""
    start_us = device.counts()["now_us"]
    device.button("right", True)
    device.wait(130)
    changed_us = device.counts()["changed_us"]
    device.button("right", False)
    device.wait(127)
    assert changed_us > start_us
    return (changed_us - start_us) / 1000


def test_the_radio_is_off_unless_configured(broker):
    def is_on(settings):
        with Device(settings=settings) as device:
            device.wait(3000)
            return device._runtime._board.radio.active()

    assert is_on(broker.settings)
    assert not is_on({"station": STATION, "network": None})
    assert not is_on(broker.settings | {"station": None})


@pytest.mark.parametrize("trouble", ["dead", "mute", "wifi-down", "wifi-stall", "flood"])
def test_no_trouble_on_the_network_holds_up_a_press(broker, device, trouble):
    file_matches(device, 1)
    if trouble == "dead":
        broker.listener.close()
    elif trouble != "mute":
        broker.answer(device)
    if trouble.startswith("wifi-"):
        device.fault(trouble)
    elif trouble == "flood":
        broker.peers[-1].send(publish("00009-00000000") * 1000)
    device.press("ok")
    device.see("Call the staff")
    assert max(press_ms(device) for _ in range(100)) < CURSOR_BUDGET_MS
    assert "failed" not in device.serial()


@pytest.mark.parametrize("trouble", ["wifi-down", "wifi-stall"])
def test_a_station_comes_back_by_itself(broker, device, trouble):
    broker.answer(device)
    device.fault(trouble)
    device.wait(70_000)
    device.fault("wifi-ok")
    broker.heard = b""

    def reported():
        if b"MQTT" in broker.heard:
            broker.heard = b""
            broker.peers[-1].send(ACCEPTED)
        return len(broker.peers) > 1 and b'"state":"free"' in broker.heard

    broker.until(device, reported)


def test_an_acknowledgement_may_come_a_byte_at_a_time_but_not_retained(broker, device):
    (match,) = file_matches(device, 1)
    broker.answer(device)
    broker.until(device, lambda: match.encode() in broker.heard)
    broker.peers[-1].send(publish(match, flags=1) + publish("import os") + b"\x30\x00")
    broker.until(device, lambda: broker.heard.count(match.encode()) > 1)
    assert owed(device) == match
    for byte in publish(match):
        broker.peers[-1].send(bytes([byte]))
        device.wait(100)
    broker.until(device, lambda: not owed(device))


@pytest.mark.parametrize("reply", [REFUSED, ACCEPTED + b"\x30\xff\xff\xff\x7f", b"\x20\x00"])
def test_a_broker_that_refuses_or_talks_nonsense_is_left_and_tried_again(broker, device, reply):
    broker.answer(device, reply)
    broker.until(device, lambda: len(broker.peers) > 1)
    assert "Tapref: network: the broker" in device.serial()


def test_a_name_is_never_looked_up_on_the_board(broker):
    broker.settings["network"]["broker"] = "localhost"
    with Device(settings=broker.settings) as device:
        device.wait(6000)
        said = device.serial()
    assert "failed: ValueError" in said
    assert "tapref-status" in said


def test_passwords_are_in_the_settings_and_nowhere_else(broker, device, tmp_path):
    broker.answer(device, REFUSED)
    play_a_match(device)
    device.fault("exception")
    device.press("ok", 3)
    files = device.files()
    assert "/data/crashes" in files
    elsewhere = [device.serial().encode(), *(path.read_bytes() for path in device.export(tmp_path))]
    elsewhere += [content for name, content in files.items() if name != "/data/settings"]
    for password in PASSWORDS.values():
        assert password.encode() in files["/data/settings"]
        assert password.encode() not in b"".join(elsewhere)
