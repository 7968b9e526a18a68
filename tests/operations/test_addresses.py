"""Whom the service takes a client for, and which pages it lets in."""

import json
import socket

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.service import Service


def first_answer(game):
    game.send('{"type":"login","name":"Ada"}')
    answer = json.loads(game.recv(30))
    return answer.get("reason", answer["type"])


@pytest.mark.parametrize(
    ("proxies", "second"), [("127.0.0.0/8", "connection_info"), ("10.0.0.0/8", "server_full")]
)
def test_only_a_trusted_proxy_may_say_where_a_client_is(make_service, proxies, second):
    service = make_service(SUDOKU_TRUSTED_PROXIES=proxies, SUDOKU_CONNECTIONS_PER_ADDRESS=1).start()

    def arrive(address):
        headers = {"X-Forwarded-For": address}
        return connect(service.url("ws"), additional_headers=headers, proxy=None)

    with (
        arrive("192.0.2.1") as ada,
        arrive("192.0.2.2") as ben,
        arrive("192.0.2.9, 192.0.2.1") as cy,
    ):
        assert first_answer(ada) == "connection_info"
        assert json.loads(cy.recv(30))["reason"] == "server_full"
        heard = json.loads(ben.recv(30))["reason"] if second == "server_full" else first_answer(ben)
        assert heard == second


def test_the_proxy_protocol_gives_a_tcp_clients_address(make_service, monkeypatch):
    options = ["--tcp", "haproxy:tcp:0:interface=127.0.0.1", "--http", "0"]
    monkeypatch.setattr(Service, "endpoints", options)
    service = make_service().start()
    with socket.create_connection(("127.0.0.1", service.tcp_port), timeout=30) as proxy:
        proxy.sendall(b"PROXY TCP4 192.0.2.7 192.0.2.1 50000 4000\r\n")
        proxy.sendall(b'{"type":"login","name":"Ada"}\n')
        assert b"connection_info" in proxy.recv(4096)
    assert "Player 1 at 192.0.2.7 in room main" in service.log


def test_the_operator_can_allow_another_sites_pages(make_service):
    service = make_service(SUDOKU_ALLOWED_ORIGINS="https://Club.example/").start()
    with connect(service.url("ws"), origin="https://club.example", proxy=None) as game:
        assert first_answer(game) == "connection_info"
    for stranger in ("http://club.example", "https://club.example.org"):
        with (
            pytest.raises(InvalidStatus, match="403"),
            connect(service.url("ws"), origin=stranger, proxy=None),
        ):
            pass
