"""Pig, the folk dice game: throw as often as you dare, but a 1 loses what the turn has gathered."""
