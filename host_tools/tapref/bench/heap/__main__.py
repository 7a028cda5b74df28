"""`python -m tapref.bench.heap [GAME] [BOTS]`: where the heap goes, without the rest of the bench."""

import sys

from tapref.bench.heap import breakdown, weigh
from tapref.bench.tables import MOST_PLAYERS, fullest

for game in sys.argv[1:2] or MOST_PLAYERS:
    weight = weigh(fullest(game, bots=int((sys.argv[2:] or ["0"])[0])))
    print(f"{weight.heap.live:7,} {game}")
    for part, size in breakdown(weight).items():
        print(f"{size:7,}   {part}")
