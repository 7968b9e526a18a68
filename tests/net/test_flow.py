"""Writing to all links together, against Twisted's own buffered writes to each."""

import socket
from contextlib import ExitStack, suppress
from types import SimpleNamespace
from unittest.mock import Mock

from hypothesis import given, settings
from hypothesis import strategies as st
from twisted.internet import tcp
from twisted.internet.protocol import Protocol

from twisted_server.net.frames import write_texts
from twisted_server.net.socket_link import SocketLink, write_together
from twisted_server.net.tcp import TcpProtocol
from twisted_server.service.output import write_each

FRAMINGS = [write_texts, write_texts, TcpProtocol.frame, write_texts]
audiences = st.lists(st.integers(0, len(FRAMINGS) - 1), unique=True)
news = st.tuples(audiences, st.lists(st.sampled_from([1, 200, 90_000]), min_size=1, max_size=2))


class Client:
    def __init__(self, frame, direct, stack):
        ours, self._socket = map(stack.enter_context, socket.socketpair())
        ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        self._socket.setblocking(False)
        transport = tcp.Server(ours, Protocol(), ("127.0.0.1", 1), Mock(), 0, Mock())
        framing = SimpleNamespace(frame=frame, send=lambda each: transport.write(frame(each)))
        self.flow = SocketLink(transport, framing, Mock())
        self.flow.direct = direct
        self.received = b""

    def catch_up(self):
        with suppress(BlockingIOError):
            while True:
                self.flow.transport.doWrite()
                self.received += self._socket.recv(2**20)


def received(steps, write, direct):
    with ExitStack() as stack:
        clients = [Client(frame, direct, stack) for frame in FRAMINGS]
        for number, step in enumerate([*steps, *range(len(clients))]):
            if isinstance(step, int):
                clients[step].catch_up()
                continue
            payloads = tuple(bytes([65 + number]) * size for size in step[1])
            mail = {clients[each].flow: payloads for each in step[0]}
            assert set(write(mail)) == {flow for flow in mail if flow.paused}
        return [client.received for client in clients]


@settings(max_examples=40)
@given(st.lists(news | st.integers(0, len(FRAMINGS) - 1), max_size=10))
def test_each_client_gets_the_same_bytes(steps):
    assert received(steps, write_together, direct=True) == received(steps, write_each, direct=False)
