"""The dealer and the bot of Pistol."""
