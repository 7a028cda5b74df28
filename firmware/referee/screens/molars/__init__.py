"""Molars on the screen."""
