"""What some tests need from outside Python.

A test whose fixtures start a server program is marked `servers`, which `make test` leaves out.
"""

import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from deploy.cluster.programs import NotInstalled
from deploy.cluster.redis import Redis
from tests.support.pgbouncer import PgBouncer

_SERVER_FIXTURES = {"postgres", "redis", "haproxy", "nginx", "pgbouncer"}


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses
def pytest_collection_modifyitems(items):
    for item in items:
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        if parameters.get("database") == "postgresql" or _SERVER_FIXTURES & {*item.fixturenames}:
            item.add_marker("servers")


@pytest.fixture
def redis(tmp_path):
    with installed():
        server = Redis(tmp_path)
    with server:
        yield server


@pytest.fixture
def pgbouncer(postgres):
    # Not under pytest's folder, which is closed to the user that it runs as under root.
    with tempfile.TemporaryDirectory(prefix="ninefold-pgbouncer-") as folder:
        with installed():
            server = PgBouncer(Path(folder), postgres)
        with server:
            yield server


def missing(advice):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(advice)


@contextmanager
def installed():
    try:
        yield
    except NotInstalled as error:
        missing(str(error))
