"""The error that a user is meant to read."""


class TaprefError(Exception):
    """A sentence with the cause and, if there is one, the remedy. The command prints it and exits 1."""
