"""A short cut past Twisted's write buffer, which costs two more system calls for each write.

It is for a plain TCP socket with nothing waiting. What that does not take goes the usual way.
"""

import sys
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


def write_now(transport: Any, data: bytes) -> None:
    if transport.dataBuffer or transport._tempDataLen:
        transport.write(data)
        return
    try:
        sent = transport.socket.send(data)
    except OSError:  # full or broken, which Twisted will find out for itself
        sent = 0
    if sent < len(data):
        transport.write(data[sent:])
