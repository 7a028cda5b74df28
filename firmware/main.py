"""Starts the referee from the slot that /slot names. An update fills the other slot, then rewrites /slot."""

import sys

# Each import of a built-in module would first look through these folders, which is slow on littlefs.
usual_path = sys.path[:]
sys.path[:] = [".frozen"]

import gc  # noqa: E402
import time  # noqa: E402

from machine import Pin, freq  # noqa: E402


def _slot() -> str:
    try:
        with open("/slot", "rb") as file:
            return "/b" if file.read(1) == b"b" else "/a"
    except OSError:
        return "/a"


def _back_is_held() -> bool:
    """Whether a person holds Back as the board starts, to keep the referee and its watchdog off."""
    from referee.board import PINS

    button = Pin(PINS["back"], Pin.IN, Pin.PULL_UP)
    time.sleep_ms(1)  # the pull-up must charge the wire
    if button.value():
        return False
    # A person lets go. A stuck button does not, and must not keep a table from its match.
    print("tapref: release back to skip the referee")
    for _ in range(250):
        time.sleep_ms(20)
        if button.value():
            return True
    return False


try:
    freq(240_000_000)  # before the imports, which are most of the start
    gc.threshold(64_000)  # until the first rest: garbage scatters what is loaded among it
    sys.path.append(_slot())
    __import__("referee")
    usual_path.insert(0, sys.path.pop())
    if _back_is_held():
        print("tapref: skipped, because back was held at start-up")
    else:
        del _slot, _back_is_held  # for their heap
        from referee.app import main

        main()
finally:
    sys.path[:] = usual_path
