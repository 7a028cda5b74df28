"""Random numbers that follow from a seed, the same on every runtime."""

from hashlib import sha256

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Dice:
    """A stream of its own for each seed and list of labels (words or numbers): `Dice(seed, "load", 3)`."""

    def __init__(self, seed: bytes, *labels: "str | int") -> None:
        self._key = seed + ("/%s" * len(labels) % labels).encode()
        self._blocks = 0
        self._bytes = b""
        self._used = 32

    def below(self, n: int) -> int:
        """A number from 0 to n - 1, each as likely as the others. n is at most 2**24, a small integer."""
        if not 0 < n <= 1 << 24:
            raise ValueError("no number below %d" % n)
        while True:
            value, span = 0, 1
            while span < n:
                if self._used == 32:
                    self._bytes = sha256(self._key + ("#%d" % self._blocks).encode()).digest()
                    self._blocks += 1
                    self._used = 0
                value = value << 8 | self._bytes[self._used]
                span <<= 8
                self._used += 1
            # The values past the last whole multiple of n would favour the low numbers.
            if value < span - span % n:
                return value % n

    # rare
    def shuffle(self, items: "list[Any]") -> None:
        """Put a list in random order, in place (Fisher-Yates)."""
        for i in range(len(items) - 1, 0, -1):
            j = self.below(i + 1)
            items[i], items[j] = items[j], items[i]
