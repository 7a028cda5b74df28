"""What a host has typed on the serial line, as the firmware's `sys.stdin`."""

_RING_BYTES = 259
_POLLIN = 1


class Stdin:
    def __init__(self) -> None:
        self.buffer = self
        self.unread = b""

    def receive(self, data: bytes) -> None:
        """What does not fit the port's ring is lost."""
        self.unread = (self.unread + data)[:_RING_BYTES]

    def ioctl(self, request: int, events: int) -> int:
        return events & _POLLIN if self.unread else 0

    def read(self, size: int) -> bytes:
        if size > len(self.unread):
            raise RuntimeError("this read would stop the board until a host types")
        data, self.unread = self.unread[:size], self.unread[size:]
        return data
