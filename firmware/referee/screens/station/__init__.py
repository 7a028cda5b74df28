"""Station mode: a box that greets, teaches and resets itself at a convention."""
