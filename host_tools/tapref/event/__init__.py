"""One file describes a convention's stations. See docs/hall.md."""
