HEADER = ("players",)
SAMPLES = [{"players": [2]}, {"players": [3]}]


def check_header(header, rules):
    return None if 2 <= header["players"][0] <= 3 else ("players", "`players` takes 2 or 3")


def is_move(move):
    return len(move) == 3 and move[0] != 0 and move[1] == "take" and isinstance(move[2], int)
