"""Pistol on the screen."""
