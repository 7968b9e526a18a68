"""Clients misbehave towards the real process, while others play."""

import shutil
import socket
import time
from contextlib import ExitStack, contextmanager, suppress

import psutil
import pytest
from websockets.frames import Frame, Opcode

from tests.faults.movers import Movers
from tests.support.raw import HANDSHAKE, RawClient
from tests.support.service import Service, wait_for

MIB = 2**20
SHORT_WAITS = {
    "SUDOKU_LOGIN_TIMEOUT_S": 2,
    "SUDOKU_HTTP_REQUEST_S": 1,
    "SUDOKU_KEEP_ALIVE_INTERVAL_S": 0.5,
    "SUDOKU_KEEP_ALIVE_TIMEOUT_S": 2.5,
}


@pytest.fixture(scope="module")
def service(prepared_folder, tmp_path_factory):
    folder = shutil.copytree(prepared_folder, tmp_path_factory.mktemp("faults") / "data")
    with Service(folder, **SHORT_WAITS) as service:
        yield service


@contextmanager
def others_play_on(service):
    process = psutil.Process(service.process.pid)
    with Movers(service) as movers:
        resident = process.memory_info().rss
        yield movers
        assert process.memory_info().rss - resident < 20 * MIB
    service.hang_up()
    service.check_log()


def is_cut_off(client):
    """Reads to the end, which must come within the socket's timeout."""
    with suppress(ConnectionError):
        while client.recv(MIB):
            pass
    return True


def test_a_client_that_never_reads(make_service, transport):
    service = make_service(SUDOKU_KEEP_ALIVE_TIMEOUT_S=600, SUDOKU_MESSAGES_PER_S=1e6).start()
    with others_play_on(service) as movers, RawClient(service, transport) as deaf:
        ada = movers[0].peer
        deaf.send(type="login", name="Deaf", room=movers.code)
        for _ in range(400):  # each round is far below the limit, so only a backlog can reach it
            for _ in range(200):
                deaf.send(type="get_grid")
            if ada.players().get(ada.id + 2, {}).get("connected") is False:
                break
        assert ada.latest("player_leave")["reason"] == "connection_lost"
    assert service.metrics()['ninefold_disconnects_total{reason="unsent_bytes"}'] == 1


def framed(opcode, data, fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


@pytest.mark.parametrize(
    ("transport", "unit"),
    [
        ("tcp", b'{"type":"get_grid"}\n'),
        ("tcp", b"\n"),
        ("tcp", b"x"),
        ("ws", framed(Opcode.TEXT, b'{"type":"get_grid"}')),
        ("ws", framed(Opcode.PING, b"")),
    ],
    ids=["requests", "blank lines", "an endless line", "frames", "pings"],
)
def test_a_flood(service, transport, unit):
    def floods_ended():
        counts = service.metrics()
        name = 'ninefold_disconnects_total{{reason="{}"}}'.format
        return counts.get(name("rate_limited"), 0) + counts.get(name("too_large"), 0)

    before = floods_ended()
    with others_play_on(service) as movers, RawClient(service, transport) as flooder:
        flooder.send(type="login", name="Flood", room=movers.code)
        wait_for(lambda: len(movers[0].peer.players()) == 3)
        with suppress(ConnectionError):
            for _ in range(64):
                flooder.sendall(unit * (MIB // len(unit)))
        assert is_cut_off(flooder)
    assert floods_ended() == before + 1


def test_half_open_connections(service):
    """To the server, a peer whose network has gone is one that stays silent."""
    with others_play_on(service) as movers, ExitStack() as stack:
        silent = [stack.enter_context(RawClient(service, each)) for each in ["tcp", "ws"] * 40]
        for client in silent[:40]:
            client.send(type="login", name="Gone", room=movers.code)
        for _ in range(40):
            stack.enter_context(socket.create_connection(("127.0.0.1", service.http_port)))
        process = psutil.Process(service.process.pid)
        wait_for(lambda: len(process.net_connections()) == 4, "two players and two ports")
        leaves = [each for each in movers[0].peer.heard if each["type"] == "player_leave"]
        assert [each["reason"] for each in leaves] == ["timeout"] * 40


@pytest.mark.parametrize(
    "at_once",
    [b"", b"POST /admin/login/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 60000\r\n\r\n"],
    ids=["a handshake", "a body"],
)
def test_a_trickle(service, at_once):
    slow = 'ninefold_http_refusals_total{limit="slow"}'
    before = service.metrics().get(slow, 0)
    with others_play_on(service), socket.create_connection(("127.0.0.1", service.http_port)) as end:
        end.sendall(at_once)
        with pytest.raises(ConnectionError):
            for byte in HANDSHAKE[:-1]:
                end.send(bytes([byte]))
                time.sleep(0.2)
    assert service.metrics()[slow] == before + 1


def test_a_body_without_an_end(service):
    with others_play_on(service), socket.create_connection(("127.0.0.1", service.http_port)) as end:
        end.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n")
        with suppress(ConnectionError):
            for _ in range(64):
                end.sendall(b"%x\r\n%s\r\n" % (MIB, bytes(MIB)))
        assert end.recv(100).startswith(b"HTTP/1.1 413")


def test_200_reconnects_from_one_address_in_a_second_all_succeed(own_service):
    def log_all_in(logins):
        peers = [own_service.connect(("tcp", "ws")[number % 2]) for number in range(200)]
        for peer, login in zip(peers, logins, strict=True):
            peer.send("login", **login, seq=1)
        assert {peer.until("ack", "error", seq=1)[-1].get("result") for peer in peers} == {"ok"}
        return [peer.latest("connection_info") for peer in peers]

    first = log_all_in([{"name": "Pupil"}] * 200)
    again = log_all_in([{"token": each["token"]} for each in first])
    assert [each["player_id"] for each in again] == [each["player_id"] for each in first]
