"""A convention's stations on one page. See docs/hall.md."""
