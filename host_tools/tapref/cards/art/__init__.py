"""Our own pictures. Each is a function of a pen, and fills about 100 units around the origin."""
