"""The rules. A request and the time go in; events and messages come out. No I/O."""
