"""Finds what a new file shares with an old one, of which only the hashes of its blocks are at hand."""

import hashlib
from collections.abc import Iterator, Sequence

BLOCK = 512
DIGEST_BYTES = 6


def pieces(content: bytes, digests: Sequence[str]) -> list[bytes | range]:
    """`content` as new bytes and stretches of the old file, wherever in it those have moved to."""
    found: list[bytes | range] = []
    for piece in _blocks(content, {digest: index for index, digest in enumerate(digests)}, digests):
        last = found[-1] if found else None
        if isinstance(piece, range) and isinstance(last, range) and last.stop == piece.start:
            found[-1] = range(last.start, piece.stop)
        elif piece:
            found.append(piece)
    return found


def _blocks(content: bytes, indexes: dict[str, int], digests: Sequence[str]) -> Iterator[bytes | range]:
    done = place = following = 0
    while indexes and place + BLOCK <= len(content):
        digest = hashlib.sha256(content[place : place + BLOCK]).digest()[:DIGEST_BYTES].hex()
        if digest not in indexes:
            place += 1
            continue
        # Of equal blocks, the one that makes the last stretch longer.
        index = following if digest in digests[following : following + 1] else indexes[digest]
        yield content[done:place]
        yield range(index * BLOCK, (index + 1) * BLOCK)
        done = place = place + BLOCK
        following = index + 1
    yield content[done:]
