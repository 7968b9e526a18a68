"""One client's connection, over any transport.

A transport gets a `Client` from the `Gateway`, and feeds it bytes. `Client` sees to keep-alives and
floods. Its subclass `Session` answers requests, one at a time and in order: a move goes straight to
the player's room, and the `Router` finds the handler for anything else. A handler sees the session
only as a `Connection`.
"""
