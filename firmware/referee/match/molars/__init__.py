"""The dealer and the bot for Molars."""
