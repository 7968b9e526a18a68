"""The files in deploy/, with only their names, paths and ports changed."""

import http.client
import json
import socket
import ssl
from contextlib import closing
from pathlib import Path
from urllib.parse import urlencode

import pytest
from websockets.sync.client import connect

from deploy.cluster.programs import Program, find, free_port
from tests.support.programs import installed
from tests.support.service import ADMIN_PASSWORD, wait_for
from tests.support.tls import key_and_certificate

DEPLOY = Path(__file__).parents[2] / "deploy"


def documented_environment():
    chosen = dict(line.split("=") for line in (DEPLOY / "ninefold.env").read_text().split())
    del chosen["SUDOKU_DATA"]
    return chosen


class Nginx(Program):
    name = "nginx"

    def __init__(self, settings, port):
        super().__init__(settings.with_suffix(".log"), port)
        with installed():
            self._command = [find("nginx"), "-e", "stderr", "-c", settings]

    def command(self):
        return self._command


@pytest.fixture
def nginx():
    return documented_nginx


def documented_nginx(folder, port, pem, upstream_port):
    site = (DEPLOY / "nginx.conf").read_text()
    for documented, ours in {
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8000": f"127.0.0.1:{upstream_port}",
        "/etc/ssl/ninefold/fullchain.pem": pem,
        "/etc/ssl/ninefold/privkey.pem": pem,
    }.items():
        assert documented in site
        site = site.replace(documented, str(ours))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} "
        f"http {{ access_log off; {scratch} {site} }}"
    )
    return Nginx(folder / "nginx.conf", port)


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
    assert "'Ada' at 127.0.0.2 in room main has entered" in service.log
