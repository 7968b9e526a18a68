"""Long computations, which run in a process of their own."""

from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from typing import Protocol, TypeVar

from twisted.internet.defer import Deferred, DeferredLock
from twisted.internet.threads import deferToThread

from twisted_server.translation import gettext as _
from twisted_server.wire.errors import Refusal
from twisted_server.workers import abandon_pool, start_pool

T = TypeVar("T")


class Workers(Protocol):
    def run(self, work: Callable[..., T], *arguments: object) -> Deferred[T]: ...


class WorkerProcess:
    """Started when it is first needed, and again if it has died."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._turn = DeferredLock()

    def run(self, work: Callable[..., T], *arguments: object) -> Deferred[T]:
        return self._turn.run(deferToThread, self._run, work, *arguments)

    def stop(self) -> None:
        if pool := self._pool:
            abandon_pool(pool)

    def _run(self, work: Callable[..., T], *arguments: object) -> T:
        self._pool = self._pool or start_pool(1)
        try:
            return self._pool.submit(work, *arguments).result()
        except BrokenProcessPool:
            self._pool = None
            raise Refusal("unavailable", _("The server's solver has stopped. Try again.")) from None
