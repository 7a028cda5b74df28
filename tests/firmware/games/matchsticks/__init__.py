"""A third game, as small as one can be, on which the harness itself is tested."""
