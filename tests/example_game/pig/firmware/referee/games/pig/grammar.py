"""What a record of Pig may say."""

HEADER = ("players",)
SAMPLES = [{"players": [2]}, {"players": [4]}]


def check_header(header, rules):
    return None if 2 <= header["players"][0] <= 4 else ("players", "`players` takes a number from 2 to 4")


def is_move(move):
    if move[0]:
        return move[1:] in (("throw",), ("bank",))
    return len(move) == 3 and move[1] == "die" and isinstance(move[2], int)
