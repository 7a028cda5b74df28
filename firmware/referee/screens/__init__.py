"""What the table sees and does."""
