"""A client for Ninefold's protocol, and the bots that are built on it.

A `Client` is one player. It sends requests over a `connection`, keeps a replica of its room from
the server's messages, and reconnects by itself. A `Bot` plays a client's games at the pace of one
of the `skills`. `cli` is `sudoku-bots`, whose commands are `play`, `sync` and `load`, and
`embedded` is the process in which a server runs bots of its own. All of them know only the
protocol, so they need no change for a new mode.
"""

from bots.client import Client, Disconnected, Refused
from twisted_server.wire import messages, requests

__all__ = ["Client", "Disconnected", "Refused", "messages", "requests"]
