"""One module for each command, with `EXAMPLE`, `add_arguments(parser)` and `run(args)`."""
