"""What the hall and the things that feed it know of each other."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from tapref.hall.hall import Message


class Inbox(NamedTuple):
    """`Hall.receive` and `Hall.tell`, made safe for any thread."""

    receive: Callable[[Message], object]
    tell: Callable[[str, str], object]


class Source(Protocol):
    def start(self, inbox: Inbox) -> None: ...

    def stop(self) -> None: ...
