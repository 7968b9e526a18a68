"""A short cut past Twisted's write buffer, which costs two more system calls for each write.

It is for a plain TCP socket with nothing waiting. What that does not take goes the usual way.
"""

import sys
from collections.abc import Sequence
from typing import Any

from twisted.internet import tcp


def is_plain_socket(transport: Any) -> bool:
    """False under TLS or any other wrapper, and if Twisted's buffer is not as we know it."""
    return (
        type(transport) is tcp.Server
        and not transport.TLS
        and hasattr(transport, "_tempDataLen")
        and sys.platform != "win32"
    )


def write_now(transports: Sequence[Any], chunks: Sequence[bytes]) -> list[int]:
    """Give each transport its chunk. Returns the places of those that had to buffer some of it.

    The system calls come back to back, because each leaves the interpreter's caches cold.
    """
    sockets = [None if each.dataBuffer or each._tempDataLen else each.socket for each in transports]
    behind = []
    for place, socket in enumerate(sockets):
        data = chunks[place]
        try:
            sent = socket.send(data) if socket else 0
        except OSError:  # full or broken, which Twisted will find out for itself
            sent = 0
        if sent < len(data):
            transports[place].write(data[sent:])
            behind.append(place)
    return behind
