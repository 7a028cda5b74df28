"""The air above the reader: the tags that are in it, their replies on top of each other, and noise."""

from .mishaps import Chance
from .tags import POWER_UP_US, Tag

# Bits of the MFRC522's ErrorReg.
PARITY_ERR = 0x02
COLL_ERR = 0x08


class Reply:
    """What reaches the receiver. The first bit is the lowest of `value`; `collision` counts from 0."""

    def __init__(self, value: int, bits: int) -> None:
        self.value = value
        self.bits = bits
        self.errors = 0
        self.collision = 0


class Antenna:
    def __init__(self, instant: bool) -> None:
        self.tags: list[tuple[bytes, Tag]] = []
        self.noise_percent = 0
        self.random_uids = False
        self.sweep_after = -1  # whole replies before the tags leave; negative if they stay
        self._power_up_us = 0 if instant else POWER_UP_US
        self._chance = Chance(0x14443A)

    def place(self, uid: bytes, now_us: int) -> None:
        if all(uid != placed for placed, _ in self.tags):
            tag = Tag(uid)
            if self.random_uids:
                tag = Tag(bytes([0x08] + [self._chance.below(256) for _ in range(3)]))
            tag.power_up(now_us + self._power_up_us)
            self.tags.append((uid, tag))

    def remove(self, uid: bytes) -> None:
        self.tags = [entry for entry in self.tags if entry[0] != uid]

    def switch_on(self, now_us: int) -> None:
        for _, tag in self.tags:
            tag.power_up(now_us + self._power_up_us)

    def exchange(self, frame: bytes, last_bits: int, now_us: int, top_gain: bool) -> "Reply | None":
        reply = None
        differing = 0
        for _, tag in self.tags:
            answer = tag.hear(frame, last_bits) if now_us >= tag.awake_at_us else None
            if answer and reply:
                differing |= reply.value ^ answer[0]
                reply.value |= answer[0]
            elif answer:
                reply = Reply(answer[0], answer[1])
        if reply is None:
            return None
        if differing:
            reply.errors = COLL_ERR
            while not differing >> reply.collision & 1:
                reply.collision += 1
        if self.sweep_after == 0:
            self.tags = []
            reply.bits //= 2
            reply.value &= (1 << reply.bits) - 1
        if self.sweep_after >= 0:
            self.sweep_after -= 1
        if self.noise_percent and self._chance.below(100) < self.noise_percent * (2 if top_gain else 1):
            return self._spoil(reply)
        return reply

    def _spoil(self, reply: Reply) -> "Reply | None":
        harm = self._chance.below(6)
        bit = self._chance.below(reply.bits)
        if harm < 3:
            return None
        if harm == 3:
            reply.value ^= 1 << bit
            reply.errors |= PARITY_ERR
        elif harm == 4:
            # Two bits of one byte get past its parity: only BCC or CRC can tell.
            reply.value ^= 3 << (bit & ~1)
            reply.value &= (1 << reply.bits) - 1
        else:
            reply.errors |= COLL_ERR
            reply.collision = bit
        return reply
