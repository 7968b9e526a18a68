"""The protocol as typed values, shared by the server and the bots. No I/O."""
