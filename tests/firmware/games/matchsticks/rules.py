from referee.games.state import State


class Game(State):
    """Take one or two sticks in turn. Whoever takes the last one wins."""

    def __init__(self, header, rules):
        super().__init__(header, rules)
        self.phase, self.turn, self.sticks = "turn", 1, rules["sticks"]

    def check(self, move):
        if move[0] != self.turn:
            return ("S1", "not_your_turn")
        return None if 1 <= move[2] <= min(2, self.sticks) else ("S2", "bad_count")

    def apply(self, move):
        self.sticks -= move[2]
        self.turn = self.turn % self.players + 1
        if not self.sticks:
            self.phase, self.turn, self.winners = "over", 0, [move[0]]
        return [("took", move[0], move[2])]

    def choices(self, start):
        moves = [(self.turn, "take", count, None) for count in (1, 2)]
        legal = [move for move in moves if move[: len(start)] == start and not self.check(move)]
        return list(dict.fromkeys(move[len(start)] for move in legal))

    def is_correction(self, move):
        return False

    def fields(self):
        return {"phase": self.phase, "sticks": self.sticks, "winners": self.winners[:]}

    def save(self):
        return [self.phase, self.turn, self.sticks, self.winners[:]]

    def restore(self, saved):
        self.phase, self.turn, self.sticks = saved[:3]
        self.winners = saved[3][:]
