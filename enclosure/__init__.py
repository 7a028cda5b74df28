"""The printed case: its shapes, and the tools that export, slice and picture them."""
