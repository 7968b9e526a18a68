"""`twistd sudoku`: the options, and one process made of the service, its ports and Django."""

import os
import socket
import sys
import time
from contextlib import suppress
from functools import partial
from importlib.metadata import version
from typing import TYPE_CHECKING, Any, cast
from urllib.parse import urlsplit

from twisted.application.service import Service
from twisted.internet.defer import Deferred, maybeDeferred
from twisted.internet.error import ReactorNotRunning
from twisted.internet.threads import deferToThread
from twisted.python import usage

from adminsite import installation
from adminsite.config import bootstrap, databases, environment
from adminsite.config.public_address import public_address
from adminsite.upkeep.passwords import ADMIN_USER
from twisted_server import process
from twisted_server.games.stored import NewerFormat
from twisted_server.net import redis_address
from twisted_server.net.addresses import CannotListen, listen
from twisted_server.net.bot_process import BotProcess
from twisted_server.net.django_pages import DjangoPages
from twisted_server.net.hint_process import HintProcess
from twisted_server.net.polling import take_over_polling
from twisted_server.net.socket_link import write_together
from twisted_server.net.tcp import TcpFactory
from twisted_server.net.tidy_process import TidyProcess
from twisted_server.reactors import most_sockets, scalable_reactor
from twisted_server.service.app import App, Core
from twisted_server.service.peers import Peers
from twisted_server.service.runtime.clock import Clock
from twisted_server.service.runtime.limits import BadLimit, Limits
from twisted_server.service.runtime.runtime import Runtime
from twisted_server.service.storage.damage_watch import DamageWatch
from twisted_server.service.storage.database import Database, ThreadedDatabase
from twisted_server.service.storage.errors import StoreUnavailable
from twisted_server.translation import gettext as _

if TYPE_CHECKING:
    from adminsite.adapter.django_store import DjangoStore
    from adminsite.adapter.postgres_store import PostgresStore

TCP_PORT, HTTP_PORT = 4000, 8000
CROWD = 5000


class Options(usage.Options):
    synopsis = "[--tcp ENDPOINT] [--http ENDPOINT] [--lan]"
    longdesc = _(
        "Serves sudoku games over TCP and WebSocket, and the admin. "
        "SUDOKU_DATA names the data folder."
    )
    optParameters = [
        ["tcp", None, None, f"Endpoint for TCP players [tcp:{TCP_PORT}:interface=127.0.0.1]"],
        ["http", None, None, f"Endpoint for the web [tcp:{HTTP_PORT}:interface=127.0.0.1]"],
    ]
    optFlags = [["lan", None, _("Open both ports to the local network.")]]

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
    try:
        return SudokuService(scalable_reactor(), options)  # only now has twistd had its say
    except StoreUnavailable as error:
        problem = _("Cannot use the database %(name)s: %(cause)s.")
        sys.exit(problem % {"name": databases.label(), "cause": error})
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


def _channel_prefix(store: "PostgresStore") -> str:
    return f"ninefold:{store.installation}:"


def _allow_repeated_stops(reactor: Any) -> None:
    """Twisted answers each signal by stopping the reactor, which raises if that is stopping."""
    stop = reactor.stop

    def stop_unless_stopping() -> None:
        with suppress(ReactorNotRunning):
            stop()

    reactor.stop = stop_unless_stopping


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
        open_files = process.allow_many_sockets(limits.open_files)
        selectable = most_sockets(reactor) or open_files
        self._is_held_to_select = selectable < open_files
        limits = limits.within(min(open_files, selectable))
        process.keep_steady_time(reactor)
        _allow_repeated_stops(reactor)
        origins = environment.allowed_origins()

        runtime = Runtime(Clock(reactor, time.time), limits)
        site = WebSite(reactor, runtime, environment.trusted_proxies(), environment.base_path())
        tcp_factory = TcpFactory(reactor)
        self._tcp = listen(reactor, "--tcp", options.endpoint("tcp", TCP_PORT), tcp_factory)
        self._http = listen(reactor, "--http", options.endpoint("http", HTTP_PORT), site)
        if not environment.public_url():
            public_address.offer(self._http.networks("http", "https"))
        url = environment.public_url() or self._http.url("http", "https") or "http://localhost"
        os.environ.update(SUDOKU_DATA=str(self._folder), SUDOKU_PUBLIC_URL=url)
        os.environ["SUDOKU_OWN_TCP_URL"] = self._tcp.loopback_url("tcp")  # for stress tests
        os.environ["SUDOKU_OWN_WS_URL"] = self._http.loopback_url("ws", "/ws")

        # Django can be imported only now that its settings are known.
        from django.conf import settings

        from adminsite.pages import assets
        from adminsite.wsgi import application

        from adminsite.adapter.guard import forbid_queries_on_this_thread  # isort: skip
        from adminsite.tasks.keeper import keeper  # isort: skip
        from adminsite.upkeep.tidying import space  # isort: skip

        settings.ALLOWED_HOSTS += self._http.hosts
        space.convert_small_file()
        store = self._store = self._make_store(limits)
        self._rooms_in_use = store.recover()
        password = installation.create_first_admin()
        forbid_queries_on_this_thread()

        self._database = ThreadedDatabase(reactor, store)
        self._damage_watch = DamageWatch(runtime, self._database)
        self._bot_process = BotProcess(reactor)
        self._hints = HintProcess(reactor)
        self._tidy_process = TidyProcess(reactor, limits.tidy_every_s)
        self._pages = DjangoPages(reactor, application, assets.installed().by_path)
        self._task_keeper = keeper
        core, peers = self._make_core(reactor, runtime)
        take_over_polling(reactor, core.journal.is_gathering)
        app = self._app = App(core, peers, self._bot_process, self._hints, public_address.url)
        hosts = {host.strip("[]") for host in settings.ALLOWED_HOSTS}

        def allows(origin: str) -> bool:
            return origin.lower() in origins or urlsplit(origin).hostname in hosts

        tcp_factory.serve(app.gateway, limits)
        token = environment.metrics_token()
        site.serve(app.gateway, app.is_healthy, self._pages, allows, token)
        public_address.note_in_use()
        self._greet(public_address.url(), password, options["lan"], limits)
        self.first_page = self._http.loopback_url("http", "/admin/") if password else ""
        self._release_folder()  # a lock does not survive the fork

    def startService(self) -> None:
        super().startService()
        self._claim_folder()
        self._database.start()
        self._pages.start()
        self._task_keeper.start()
        self._damage_watch.start()
        self._tidy_process.start()
        self._app.start(self._rooms_in_use)
        process.tune_interpreter()

    def stopService(self) -> Deferred[None]:
        super().stopService()
        return Deferred.fromCoroutine(self._stop_in_order())

    async def _stop_in_order(self) -> None:
        for listener in (self._tcp, self._http):
            await maybeDeferred(listener.port.stopListening)
        self._damage_watch.stop()
        self._tidy_process.stop()
        await self._app.stop()
        self._bot_process.stop()
        await deferToThread(self._hints.stop)
        await deferToThread(self._pages.stop)
        await deferToThread(self._database.stop)
        self._release_folder()

    def _claim_folder(self) -> None:
        """The nodes of a cluster may share one."""
        self._lock = None if self._redis else process.claim_folder(self._folder)

    def _release_folder(self) -> None:
        if self._lock:
            self._lock.release()

    def _make_store(self, limits: Limits) -> "DjangoStore":
        from adminsite.adapter.django_store import DjangoStore
        from adminsite.adapter.postgres_store import PostgresStore

        if not environment.database_url():
            return DjangoStore()
        is_alone, host = self._redis is None, socket.gethostname()
        place = f"{host}:{self._folder}" if is_alone else f"{host} ({self._http.bound_to})"
        store = PostgresStore(place, is_alone, limits.lease_s)
        if self._redis:
            self._redis.check(channel=_channel_prefix(store) + store.node.node_id)
        return store

    def _make_core(self, reactor: Any, runtime: Runtime) -> tuple[Core, Peers]:
        if self._redis is None:
            core = Core(runtime, self._database, write_together)
            return core, Peers(core.sessions)

        # Only a cluster has these, and the libraries that they need.
        from adminsite.adapter.postgres_store import PostgresStore
        from twisted_server.cluster.node import Node
        from twisted_server.cluster.tunnel import write_with_tunnels
        from twisted_server.net.redis_bus import RedisBus

        store = self._store
        assert isinstance(store, PostgresStore)
        core = Core(runtime, self._database, partial(write_with_tunnels, write_together))
        bus = RedisBus(reactor, self._redis, _channel_prefix(store))
        database = cast(Database[PostgresStore], self._database)
        return core, Node(core, database, store.node.node_id, bus)

    def _greet(self, url: str, password: str | None, lan: bool, limits: Limits) -> None:
        on_same_network = (
            each
            for each in self._tcp.networks("tcp", "tls")
            if urlsplit(each).hostname == urlsplit(url).hostname
        )
        tcp_url = next(on_same_network, self._tcp.url("tcp", "tls"))
        lines = {
            _("Game"): f"{url}/",
            _("Admin"): f"{url}/admin/",
            _("TCP"): tcp_url or str(self._tcp.port.getHost()),
            _("Data"): str(self._folder),
        }
        if password:
            lines[_("User")] = ADMIN_USER
            lines[_("Password")] = _("%(password)s  (shown only once)") % {"password": password}
        print(_("Ninefold is ready."))
        for label, value in lines.items():
            print(f"  {label + ':':<10}{value}")
        if lan and self._http.hosts == ["localhost"]:
            print(_("Only this machine can connect: it has no network, or --http says so."))
        if public_address.has_choice():
            print(_("This machine is on several networks. The admin's first page lets you choose."))
        if (most := limits.connections) < min(self._wanted_connections, CROWD):
            notice = _("The limit on open files (ulimit -n) leaves room for only %(most)s players.")
            if self._is_held_to_select:
                notice = _("The select reactor leaves room for only %(most)s players.")
            print(notice % {"most": f"{most:,}"})
        sys.stdout.flush()
