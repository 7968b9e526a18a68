"""Choosing the reactor. Twisted's default outside Linux is `select`, which holds few sockets."""

import sys
from importlib import import_module
from typing import Any

_SCALABLE = {"win32": "twisted.internet.iocpreactor", "darwin": "twisted.internet.kqreactor"}
_SELECT_SOCKETS = 512 if sys.platform == "win32" else 1024


def scalable_reactor() -> Any:
    """Unless one has been installed already, as by `twistd --reactor` or by importing Autobahn."""
    if "twisted.internet.reactor" not in sys.modules and sys.platform in _SCALABLE:
        # Not `installReactor`, whose search for plugins fails on Windows with Python 3.12.
        import_module(_SCALABLE[sys.platform]).install()
    from twisted.internet import reactor

    return reactor


def most_sockets(reactor: Any) -> int | None:
    """Past this, `select` would drop connections without a word."""
    return _SELECT_SOCKETS if type(reactor).__name__ == "SelectReactor" else None
