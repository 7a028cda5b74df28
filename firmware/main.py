"""Starts the referee from the slot that /slot names. An update fills the other slot, then rewrites /slot."""

import sys
import time

from machine import Pin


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


sys.path.insert(0, _slot())
if _back_is_held():
    print("tapref: skipped, because back was held at start-up")
else:
    from referee.app import main

    main()
