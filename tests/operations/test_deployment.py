"""The files in deploy/, with only their names, paths and ports changed."""

import http.client
import json
import socket
import ssl
from contextlib import closing
from urllib.parse import urlencode

import pytest
from websockets.sync.client import connect

from deploy.cluster.programs import free_port
from tests.support.nginx import DEPLOY
from tests.support.service import ADMIN_PASSWORD, wait_for
from tests.support.tls import key_and_certificate


def documented_environment():
    chosen = dict(line.split("=") for line in (DEPLOY / "ninefold.env").read_text().split())
    del chosen["SUDOKU_DATA"]
    return chosen


def test_the_documented_variables_pass_djangos_deployment_check(make_service):
    check = "sudoku-manage", "check", "--deploy", "--fail-level", "WARNING"
    done = make_service(**documented_environment()).run(*check)
    assert (done.returncode, done.stdout) == (
        0,
        "System check identified no issues (0 silenced).\n",
    )
    assert make_service().run(*check).returncode == 1


def test_games_and_the_admin_work_behind_the_documented_nginx(make_service, nginx, tmp_path):
    port, pem = free_port(), tmp_path / "localhost.pem"
    origin = f"https://localhost:{port}"
    pem.write_bytes(key_and_certificate("localhost"))
    tls = ssl.create_default_context(cafile=pem)
    service = make_service(**documented_environment() | {"SUDOKU_PUBLIC_URL": origin})
    service.pick_http_port()
    service.start()

    def fetch(path, body=None, **headers):
        with closing(http.client.HTTPSConnection("localhost", port, context=tls)) as web:
            web.request("POST" if body else "GET", path, body, headers)
            return web.getresponse()

    with nginx(tmp_path, port, pem, service.http_port):
        page = fetch("/admin/login/")
        assert (page.status, "max-age" in page.headers["Strict-Transport-Security"]) == (200, True)
        cookie = page.headers["Set-Cookie"].partition(";")[0]
        form = {"username": "admin", "password": ADMIN_PASSWORD}
        form["csrfmiddlewaretoken"] = cookie.partition("=")[2]
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        assert (
            fetch("/admin/login/", urlencode(form), Cookie=cookie, Origin=origin, **kind).status
            == 302
        )

        with socket.socket() as line:
            try:
                line.bind(("127.0.0.2", 0))
            except OSError:
                pytest.skip("This system has one loopback address only")
            line.connect(("127.0.0.1", port))
            lie = {"X-Forwarded-For": "192.0.2.66"}
            url = f"wss://localhost:{port}/ws"
            with connect(url, sock=line, ssl=tls, origin=origin, additional_headers=lie) as game:
                game.send('{"type":"login","name":"Ada"}')
                assert json.loads(game.recv(30))["type"] == "connection_info"
    wait_for(lambda: "has entered" in service.log)
    assert "Player 1 at 127.0.0.2 in room main has entered" in service.log
