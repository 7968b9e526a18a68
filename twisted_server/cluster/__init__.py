"""Several nodes: a connection stays where it came in, and its session goes to its room."""
