"""Code that the tools run on a board. It is sent at each connection, and lives only in the board's memory."""
