"""Pistol, a western game of Russian roulette by Tom Charpin (Topi Games). See docs/pistol.md."""
