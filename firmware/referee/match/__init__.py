"""A match as its list of moves: the dealer, bots, undo and resuming."""
