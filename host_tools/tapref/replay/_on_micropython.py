"""Runs on MicroPython: replays the numbered files of a folder, each a line of packs and then a record."""

import json
import sys


def main(firmware: str, folder: str, jobs: str) -> None:
    sys.path.insert(0, firmware)
    from referee.games.record import replay

    for job in range(int(jobs)):
        with open(f"{folder}/{job}") as file:
            packs = json.loads(file.readline())
            print(json.dumps(replay(file, packs)))


if __name__ == "__main__":
    main(*sys.argv[1:])
