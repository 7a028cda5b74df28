"""Ctrl-C at the serial port, as a maker's terminal or editor sends it."""

import time

import pytest
import serial

from tapref.sim.virtual.board import VirtualBoard

PAST_THE_WATCHDOG_S = 10


@pytest.mark.board
def test_ctrl_c_on_an_idle_referee_leaves_a_prompt_that_lasts():
    with VirtualBoard(flashed=True) as board, serial.Serial(board.port, timeout=60) as port:
        board.see("Pistol")
        time.sleep(1)
        port.write(b"\x03")
        assert port.read_until(b">>> ").endswith(b">>> ")
        time.sleep(PAST_THE_WATCHDOG_S)
        assert "watchdog" not in [reset.cause for reset in board.resets()]
