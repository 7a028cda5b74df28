"""What the chip models' faults share: their arguments, and chance that is the same on every runtime."""


def number(name: str, args: "tuple[str | int, ...]", default: int, most: int, base: int = 10) -> int:
    """The one optional argument of the fault `name`."""
    if not args:
        return default
    try:
        value = int(args[0], base) if isinstance(args[0], str) else args[0]
    except ValueError:
        value = -1
    if len(args) > 1 or not 0 <= value <= most:
        limit = "%X in hexadecimal" % most if base == 16 else str(most)
        raise ValueError("the fault %s takes one number, from 0 to %s" % (name, limit))
    return value


def check(name: str, args: "tuple[str | int, ...]", faults: "dict[str, str]") -> None:
    """Refuse a fault that is not in `faults`, or arguments that its usage does not show."""
    if name not in faults:
        raise ValueError("there is no fault %s; try %s" % (name, ", ".join(sorted(faults))))
    if args and faults[name].startswith(name + ":"):
        raise ValueError("the fault %s takes no argument" % name)


class Chance:
    """Marsaglia's 32-bit xorshift."""

    def __init__(self, seed: int) -> None:
        self._state = seed

    def below(self, limit: int) -> int:
        state = self._state
        state ^= state << 13 & 0xFFFFFFFF
        state ^= state >> 17
        state ^= state << 5 & 0xFFFFFFFF
        self._state = state
        return state * limit >> 32
