"""Redis's publish and subscribe, as the bus between nodes. Nothing is stored there."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import txredisapi
from twisted.internet.defer import Deferred
from twisted.internet.endpoints import HostnameEndpoint, UNIXClientEndpoint, wrapClientTLS
from twisted.internet.ssl import optionsForClientTLS
from twisted.internet.task import LoopingCall
from twisted.logger import Logger
from twisted.python.failure import Failure

from twisted_server.net.redis_address import PATIENCE_S, Address
from twisted_server.net.socket_link import send_without_delay

RETRY_S = 0.25

log = Logger()


class _Factory(txredisapi.RedisFactory):  # type: ignore[misc]
    initialDelay = maxDelay = RETRY_S

    def __init__(self, address: Address, protocol: Any, on_ready: Callable[[Any], None]) -> None:
        super().__init__(
            None,
            None,
            poolsize=1,
            charset=None,
            convertNumbers=False,
            username=address.user,
            password=address.password,
        )
        self.protocol, self._on_ready = protocol, on_ready
        self.deferred = None  # nobody waits for the first connection
        self._latest: Any = None

    def buildProtocol(self, address: Any) -> Any:
        self._latest = super().buildProtocol(address)
        return self._latest

    def cut(self) -> None:
        """The pool lacks a connection that is still in its TLS handshake or its login."""
        if self._latest and self._latest.transport:
            self._latest.transport.abortConnection()
            self._latest = None

    def addConnection(self, connection: Any) -> None:
        super().addConnection(connection)
        if connection in self.pool:
            send_without_delay(connection.transport)
            self._on_ready(connection)

    def stopTrying(self) -> None:
        """The library would give up for good at one refused login, as while Redis is loading."""


class RedisBus:
    """One connection publishes and one listens. Each is made again whenever it is lost."""

    def __init__(self, reactor: Any, address: Address, prefix: str) -> None:
        self._reactor = reactor
        self._address = address
        self._prefix = prefix  # channels ignore Redis's database numbers
        self._is_subscribed = self._was_up = False
        self._refused: set[str] = set()  # commands
        self._quiet_checks = 0
        self._last_published: Deferred[Any] | None = None
        self._watchdog = LoopingCall(self._check)

    @property
    def is_up(self) -> bool:
        is_connected = self._is_subscribed and bool(self._speaker.pool and self._listener.pool)
        return is_connected and not self._refused

    def open(self, channels: list[str], receive: Callable[[bytes], None]) -> None:
        def hear(pattern: object, channel: bytes, data: bytes) -> None:
            self._quiet_checks = 0
            receive(data)

        def subscribe(connection: Any) -> None:
            self._is_subscribed, connection.messageReceived = False, hear
            subscribed = connection.subscribe([self._prefix + each for each in channels])
            subscribed.addBoth(self._note_answer, "SUBSCRIBE")

        self._speaker = _Factory(self._address, txredisapi.RedisProtocol, lambda connection: None)
        self._listener = _Factory(self._address, txredisapi.SubscriberProtocol, subscribe)
        for factory in (self._speaker, self._listener):
            factory.startConnecting(_endpoint(self._reactor, self._address))
        self._watchdog.start(1, now=False)

    def publish(self, channel: str, data: bytes) -> None:
        for connection in self._speaker.pool:
            with suppress(txredisapi.ConnectionError):
                published = connection.publish(self._prefix + channel, data)
                self._last_published = published.addBoth(self._note_answer, "PUBLISH")

    async def close(self) -> None:
        self._watchdog.stop()
        cutting = self._reactor.callLater(1, self._cut)
        if self._last_published is not None:
            await self._last_published
        for factory in (self._speaker, self._listener):
            await factory.disconnect()
        if cutting.active():
            cutting.cancel()

    def _check(self) -> None:
        """A node hears its own beat, so silence means a dead line. That also bounds the buffers."""
        self._quiet_checks += 1
        if self._quiet_checks > PATIENCE_S:
            self._quiet_checks = 0
            self._cut()
        if self.is_up and not self._was_up:
            log.info("Connected to Redis at {address}.", address=self._address)
        elif self._was_up and not self.is_up:
            log.error("Redis is away, so players wait for rooms on other nodes.")
        self._was_up = self.is_up

    def _cut(self) -> None:
        self._speaker.cut()
        self._listener.cut()

    def _note_answer(self, answer: object, command: str) -> None:
        """A refusal is logged once. A lost message shows as a gap in the numbers."""
        if not isinstance(answer, Failure):
            self._refused.discard(command)
            self._is_subscribed |= command == "SUBSCRIBE"
        elif answer.check(txredisapi.ResponseError) and command not in self._refused:
            self._refused.add(command)
            log.error("Redis refuses {command}: {why}", command=command, why=answer.value)


def _endpoint(reactor: Any, address: Address) -> Any:
    if address.path:
        return UNIXClientEndpoint(reactor, address.path)
    plain = HostnameEndpoint(reactor, address.host, address.port, timeout=PATIENCE_S)
    return wrapClientTLS(optionsForClientTLS(address.host), plain) if address.is_secure else plain
