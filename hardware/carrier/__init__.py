"""The carrier board: placing, routing, silkscreen, checks and files for a board house."""
