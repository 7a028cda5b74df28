"""Type A tags, as ISO/IEC 14443-3 section 6 describes them, up to their selection."""

IDLE, READY, ACTIVE, HALT = range(4)

# The standard gives a tag 5 ms in the field before it must answer; stickers need about half.
POWER_UP_US = 2500

_REQA = b"\x26"
_WUPA = b"\x52"
_HLTA = b"\x50\x00\x57\xcd"
_SELECT_CODES = (0x93, 0x95, 0x97)
_CASCADE_TAG = b"\x88"


def crc_a(data: "bytes | bytearray", crc: int = 0x6363) -> bytes:
    """The two check bytes of annex B, in the order in which they are sent."""
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ 0x8408 if crc & 1 else crc >> 1
    return bytes((crc & 0xFF, crc >> 8))


def _cascade(uid: bytes) -> "list[bytes]":
    """The UID as it is sent at each cascade level: four bytes and their BCC."""
    parts = []
    while len(uid) > 4:
        parts.append(_CASCADE_TAG + uid[:3])
        uid = uid[3:]
    parts.append(uid)
    return [part + bytes((part[0] ^ part[1] ^ part[2] ^ part[3],)) for part in parts]


class Tag:
    """One tag. A reply is (its bits as a number, the first sent lowest; how many there are)."""

    def __init__(self, uid: bytes) -> None:
        if len(uid) not in (4, 7, 10):
            raise ValueError("a UID has 4, 7 or 10 bytes, not %d" % len(uid))
        self._parts = _cascade(uid)
        self.power_up(0)

    def power_up(self, awake_at_us: int) -> None:
        """A tag has no battery: it forgets its state whenever the field was away."""
        self.awake_at_us = awake_at_us
        self.state = IDLE
        self._level = 0
        # Where an unexpected frame sends it. HALT here makes the standard's READY* and ACTIVE*.
        self._rest = IDLE

    def hear(self, frame: bytes, last_bits: int) -> "tuple[int, int] | None":
        """Take a frame whose last byte has `last_bits` bits (0 for all eight), and perhaps reply."""
        if self.state in (IDLE, HALT):
            if last_bits == 7 and (frame == _WUPA or (frame == _REQA and self.state == IDLE)):
                self._rest = self.state
                self.state = READY
                self._level = 0
                return (len(self._parts) - 1) << 6 | 0x04, 16  # ATQA: UID size, bit frame anticollision
            return None
        if self.state == READY and len(frame) >= 2 and frame[0] == _SELECT_CODES[self._level]:
            if frame[1] == 0x70:
                return self._select(frame, last_bits)
            if frame[1] == (len(frame) - (last_bits > 0)) << 4 | last_bits and frame[1] < 0x70:
                return self._anticollision(frame)
        self.state = HALT if self.state == ACTIVE and frame == _HLTA and not last_bits else self._rest
        return None

    def _anticollision(self, frame: bytes) -> "tuple[int, int] | None":
        known = ((frame[1] >> 4) - 2) * 8 + (frame[1] & 7)
        mine = int.from_bytes(self._parts[self._level], "little")
        if (mine ^ int.from_bytes(frame[2:], "little")) & ((1 << known) - 1):
            return None
        return mine >> known, 40 - known

    def _select(self, frame: bytes, last_bits: int) -> "tuple[int, int] | None":
        if last_bits or frame[2:7] != self._parts[self._level] or frame[7:] != crc_a(frame[:7]):
            self.state = self._rest
            return None
        if self._level + 1 < len(self._parts):
            self._level += 1
            sak = b"\x04"  # the UID is not complete
        else:
            self.state = ACTIVE
            sak = b"\x00" if self._level else b"\x08"  # as an NTAG and a MIFARE Classic 1K answer
        return int.from_bytes(sak + crc_a(sak), "little"), 24
