"""`twistd sudoku`: the options, and the wiring of every part."""

import os
import socket
import sys
import time
from importlib.metadata import version
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from twisted.application.service import Service
from twisted.internet.defer import Deferred, maybeDeferred
from twisted.internet.threads import deferToThread
from twisted.python import usage
from twisted.python.threadpool import ThreadPool

from adminsite import installation
from adminsite.config import bootstrap, databases, environment
from twisted_server import process
from twisted_server.games.stored import NewerFormat
from twisted_server.net import redis_address
from twisted_server.net.addresses import CannotListen, listen
from twisted_server.net.bot_process import BotProcess
from twisted_server.net.flow import write_together
from twisted_server.net.polling import skip_log_contexts
from twisted_server.net.tcp import TcpFactory
from twisted_server.service.clock import Clock
from twisted_server.service.database import ThreadedDatabase
from twisted_server.service.hub import Hub
from twisted_server.service.limits import BadLimit, Limits
from twisted_server.service.peers import Peers
from twisted_server.service.store import StoreUnavailable
from twisted_server.service.workers import WorkerProcess

if TYPE_CHECKING:
    from adminsite.adapter.django_store import DjangoStore

TCP_PORT, HTTP_PORT = 4000, 8000
ADMIN_THREADS = 8
CROWD = 5000


class Options(usage.Options):
    synopsis = "[--tcp ENDPOINT] [--http ENDPOINT] [--lan]"
    longdesc = (
        "Serves sudoku games over TCP and WebSocket, and the admin. "
        "SUDOKU_DATA names the data folder."
    )
    optParameters = [
        ["tcp", None, None, f"Endpoint for TCP players [tcp:{TCP_PORT}:interface=127.0.0.1]"],
        ["http", None, None, f"Endpoint for the web [tcp:{HTTP_PORT}:interface=127.0.0.1]"],
    ]
    optFlags = [["lan", None, "Open both ports to the local network."]]

    def opt_version(self) -> None:
        """Display the version and exit."""
        print(f"Ninefold {version('ninefold')}")
        sys.exit(0)

    def endpoint(self, name: str, default_port: int) -> str:
        """A bare port number stays as private as the default is."""
        chosen: str = self[name] or str(default_port)
        if not chosen.isdecimal():
            return chosen
        return f"tcp:{chosen}" if self["lan"] else f"tcp:{chosen}:interface=127.0.0.1"


def makeService(options: Options) -> "SudokuService":
    from twisted.internet import reactor  # only now has twistd chosen it

    try:
        return SudokuService(reactor, options)
    except StoreUnavailable as error:
        sys.exit(f"Cannot use the database {databases.label()}: {error}.")
    except (
        BadLimit,
        CannotListen,
        NewerFormat,
        environment.SetupError,
        process.AlreadyRunning,
        redis_address.Unreachable,
    ) as error:
        sys.exit(str(error))


def _reachable_redis() -> redis_address.Address | None:
    if url := environment.redis_url():
        (address := redis_address.Address.of(url)).check()
        return address
    return None


class SudokuService(Service):
    """A daemon forks between `__init__` and `startService`.

    All that can fail comes before the fork, where the host sees it. Threads come after.
    """

    def __init__(self, reactor: Any, options: Options) -> None:
        from twisted_server.net.http import WebSite  # importing Autobahn installs a reactor

        limits = Limits.from_environment(os.environ)
        bootstrap.make_data_folder()
        self._folder = environment.data_folder()
        self._redis = _reachable_redis()
        self._claim_folder()
        self._wanted_connections = limits.connections
        limits = limits.within(process.allow_many_sockets(limits.open_files))
        process.keep_steady_time(reactor)
        skip_log_contexts(reactor)
        origins = environment.allowed_origins()

        site, tcp_factory = WebSite(reactor, environment.trusted_proxies()), TcpFactory(reactor)
        self._tcp = listen(reactor, "--tcp", options.endpoint("tcp", TCP_PORT), tcp_factory)
        self._http = listen(reactor, "--http", options.endpoint("http", HTTP_PORT), site)
        url = environment.public_url() or self._http.url("http", "https") or "http://localhost"
        os.environ.update(SUDOKU_DATA=str(self._folder), SUDOKU_PUBLIC_URL=url)
        os.environ["SUDOKU_OWN_TCP_URL"] = self._tcp.loopback_url("tcp")  # for stress tests
        os.environ["SUDOKU_OWN_WS_URL"] = self._http.loopback_url("ws", "/ws")

        # Django can be imported only now that its settings are known.
        from django.conf import settings

        from adminsite.wsgi import application

        from adminsite.adapter.guard import forbid_queries_on_this_thread  # isort: skip

        settings.ALLOWED_HOSTS += self._http.hosts
        store, peers = self._make_store(reactor, limits)
        self._store = store
        self._rooms_in_use = store.recover()
        password = installation.create_first_admin()
        forbid_queries_on_this_thread()

        self._database = ThreadedDatabase(reactor, store)
        self._bot_process = BotProcess(reactor)
        self._worker = WorkerProcess()
        self._admin_pool = ThreadPool(0, ADMIN_THREADS, "admin")
        clock = Clock(reactor, time.time)
        self._hub = tcp_factory.hub = Hub(
            clock, self._database, limits, self._bot_process, self._worker, url, peers
        )
        self._hub.journal.post.write = write_together
        hosts = {host.strip("[]") for host in settings.ALLOWED_HOSTS}

        def allows(origin: str) -> bool:
            return origin.lower() in origins or urlsplit(origin).hostname in hosts

        site.serve(self._hub, application, self._admin_pool, allows, environment.metrics_token())
        self._greet(url, password, options["lan"])
        self._release_folder()  # a lock does not survive the fork

    def startService(self) -> None:
        super().startService()
        self._claim_folder()
        self._database.run(lambda _: self._store.adopt_thread(), urgent=True)
        self._database.start()
        self._admin_pool.start()
        self._hub.start(self._rooms_in_use)
        process.tune_collector()

    def stopService(self) -> Deferred[None]:
        super().stopService()
        return Deferred.fromCoroutine(self._stop_in_order())

    async def _stop_in_order(self) -> None:
        for listener in (self._tcp, self._http):
            await maybeDeferred(listener.port.stopListening)
        await self._hub.stop()
        self._bot_process.stop()
        await deferToThread(self._worker.stop)
        # An admin thread needs the reactor to finish its response, so join it from elsewhere.
        await deferToThread(self._admin_pool.stop)
        await deferToThread(self._database.stop)
        self._release_folder()

    def _claim_folder(self) -> None:
        """The nodes of a cluster may share one."""
        self._lock = None if self._redis else process.claim_folder(self._folder)

    def _release_folder(self) -> None:
        if self._lock:
            self._lock.release()

    def _make_store(self, reactor: Any, limits: Limits) -> tuple["DjangoStore", Peers]:
        from adminsite.adapter.django_store import DjangoStore
        from adminsite.adapter.postgres_store import PostgresStore

        if not environment.database_url():
            return DjangoStore(), Peers()
        if self._redis is None:
            place = f"{socket.gethostname()}:{self._folder}"
            return PostgresStore(place, is_alone=True, lease_s=limits.lease_s), Peers()

        from twisted_server.cluster.node import Node
        from twisted_server.net.redis_bus import RedisBus

        place = f"{socket.gethostname()} ({self._http.bound_to})"
        store = PostgresStore(place, is_alone=False, lease_s=limits.lease_s)
        bus = RedisBus(reactor, self._redis, prefix=f"ninefold:{store.installation}:")
        return store, Node(store.node.node_id, bus)

    def _greet(self, url: str, password: str | None, lan: bool) -> None:
        lines = {
            "Game": f"{url}/",
            "Admin": f"{url}/admin/",
            "TCP": self._tcp.url("tcp", "tls") or str(self._tcp.port.getHost()),
            "Data": str(self._folder),
        }
        if password:
            lines |= {"User": installation.ADMIN_USER, "Password": f"{password}  (shown only once)"}
        print("Ninefold is ready.")
        for label, value in lines.items():
            print(f"  {label + ':':<10}{value}")
        if lan and self._http.hosts == ["localhost"]:
            print("Only this machine can connect: it has no network, or --http says so.")
        if (most := self._hub.limits.connections) < min(self._wanted_connections, CROWD):
            print(f"The limit on open files (ulimit -n) leaves room for only {most:,} players.")
        sys.stdout.flush()
