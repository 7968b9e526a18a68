"""A short cut past the log context that Twisted builds anew for every socket that is ready.

Only its legacy log reads that context, for a prefix. Other reactors than epoll are left alone.
"""

from typing import Any

from twisted.logger import Logger

log = Logger()


def skip_log_contexts(reactor: Any) -> None:
    known = ("_poller", "_selectables", "_doReadOrWrite")
    if type(reactor).__name__ != "EPollReactor" or not all(
        hasattr(reactor, each) for each in known
    ):
        return
    serve = reactor._doReadOrWrite

    def poll(timeout: float | None) -> None:
        selectables = reactor._selectables
        for fd, event in reactor._poller.poll(timeout, len(selectables)):
            if (selectable := selectables.get(fd)) is not None:
                try:
                    serve(selectable, fd, event)
                except Exception:
                    log.failure("Could not serve {socket}", socket=selectable)

    reactor.doIteration = poll
