import hashlib
import random

from hypothesis import given
from hypothesis import strategies as st

from tapref.boards import delta

OLD = random.Random(1).randbytes(6000) + bytes(3000)
DIGESTS = [
    hashlib.sha256(OLD[start : start + delta.BLOCK]).digest()[: delta.DIGEST_BYTES].hex()
    for start in range(0, len(OLD), delta.BLOCK)
]


@given(st.integers(0, len(OLD)), st.integers(0, 2000), st.binary(max_size=100))
def test_an_edit_anywhere_costs_little_more_than_itself(place, removed, added):
    new = OLD[:place] + added + OLD[place + removed :]
    pieces = delta.pieces(new, DIGESTS)
    assert b"".join(OLD[p.start : p.stop] if isinstance(p, range) else p for p in pieces) == new
    assert sum(len(piece) for piece in pieces if isinstance(piece, bytes)) < len(added) + 3 * delta.BLOCK


def test_a_file_that_shares_nothing_is_sent_whole():
    assert delta.pieces(b"x" * 2000, DIGESTS) == [b"x" * 2000] == delta.pieces(b"x" * 2000, [])
