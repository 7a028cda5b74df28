"""Checks of the case. They need the CAD tools, so `make check-enclosure` runs them, not `make test`."""
