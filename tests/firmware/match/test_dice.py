import subprocess
from collections import Counter

import pytest

from referee.match.dice import Dice
from tapref import FIRMWARE, micropython


def chi_squared(counts, cells):
    expected = sum(counts.values()) / cells
    return (
        sum((count - expected) ** 2 / expected for count in counts.values())
        + (cells - len(counts)) * expected
    )


# Each limit is chi-squared's 99.9th percentile. With 171, a plain remainder would double the low numbers.
@pytest.mark.parametrize(("n", "limit"), [(6, 20.5), (171, 232.7), (300, 380.3)])
def test_each_number_is_as_likely_as_the_others(n, limit):
    dice = Dice(b"seed", "below", n)
    assert chi_squared(Counter(dice.below(n) for _ in range(20_000)), n) < limit


def test_each_order_is_as_likely_as_the_others():
    orders = Counter()
    for number in range(6000):
        Dice(b"seed", "load", number).shuffle(items := [1, 2, 3, 4])
        orders[tuple(items)] += 1
    assert chi_squared(orders, 24) < 49.7


@pytest.mark.parametrize("n", [0, -1, 2**24 + 1])
def test_an_impossible_range_is_refused(n):
    with pytest.raises(ValueError, match="no number below"):
        Dice(b"seed").below(n)


def test_both_runtimes_throw_what_stored_matches_rely_on():
    source = (
        "dice = Dice(b'\\xff\\0', 'load', 3); thrown = [dice.below(n) for n in (2, 12, 300, 2**24) * 9][-4:]"
    )
    scope = {"Dice": Dice}
    exec(source, scope)
    program = f"from referee.match.dice import Dice; {source}; print(thrown)"
    printed = subprocess.check_output([micropython.binary(), "-c", program], cwd=FIRMWARE, text=True)
    assert printed.strip() == str(scope["thrown"]) == "[0, 5, 108, 11825061]"
