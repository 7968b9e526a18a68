"""nginx, with the file in deploy/."""

from pathlib import Path

import pytest

from deploy.cluster.programs import Program, find, free_port
from tests.support.programs import installed

DEPLOY = Path(__file__).parents[2] / "deploy"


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


def documented_nginx(folder, port, pem, upstream_port, changes=()):
    site = (DEPLOY / "nginx.conf").read_text()
    for documented, ours in {
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8000": f"127.0.0.1:{upstream_port}",
        "/etc/ssl/ninefold/fullchain.pem": pem,
        "/etc/ssl/ninefold/privkey.pem": pem,
        **dict(changes),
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
