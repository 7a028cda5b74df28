"""Pig's rules. Moves: `S throw`, then `table die N`; or `S bank`."""

from referee.games.state import TABLE, State


class Game(State):
    def __init__(self, header, rules):
        super().__init__(header, rules)
        self.goal = rules["goal"]
        self.phase, self.turn = "turn", 1
        self.pot = 0
        self.scores = [0] * (self.players + 1)

    def check(self, move):
        if self.phase == "over":
            return ("G4", "match_over")
        if move[1] == "die":
            return None if self.phase == "throw" and 1 <= move[2] <= 6 else ("G2", "no_such_throw")
        if self.phase != "turn" or move[0] != self.turn:
            return ("G1", "not_your_turn")
        return ("G3", "nothing_to_bank") if move[1] == "bank" and not self.pot else None

    def apply(self, move):
        self.phase = "throw" if move[1] == "throw" else "turn"
        if move[1] == "bank":  # G3
            self.scores[self.turn] += self.pot
            self._pass_on()
        elif move[1] == "die" and move[2] == 1:  # G2
            self._pass_on()
        elif move[1] == "die":
            self.pot += move[2]
            if self.scores[self.turn] + self.pot >= self.goal:  # G4
                self.phase, self.winners, self.turn = "over", [self.turn], 0
        return []

    def _pass_on(self):
        self.pot, self.turn = 0, self.turn % self.players + 1

    def choices(self, start):
        moves = [(self.turn, "throw"), (self.turn, "bank")] + [(TABLE, "die", face) for face in range(1, 7)]
        words = []
        for move in moves:
            word = (move + (None,))[len(start)] if move[: len(start)] == start else ""
            if word != "" and word not in words and not self.check(move):
                words.append(word)
        return words

    def is_correction(self, move):
        return False

    def fields(self):
        return {
            "phase": self.phase,
            "turn": self.turn,
            "pot": self.pot,
            "scores": self.scores[1:],
            "winners": self.winners[:],
        }

    def save(self):
        return [self.phase, self.turn, self.pot, self.scores[:], self.winners[:]]

    def restore(self, saved):
        self.phase, self.turn, self.pot = saved[:3]
        self.scores, self.winners = saved[3][:], saved[4][:]
