"""Fixtures for PostgreSQL. Each process of the test run has one server, started on first need."""

import itertools
import tempfile
from pathlib import Path

import pytest

from deploy.cluster.postgres import Postgres, PostgresMissing
from tests.support.programs import missing
from tests.support.service import Service

TEMPLATE = "prepared"

_numbers = itertools.count()


@pytest.fixture(scope="session")
def postgres():
    """Shared. A test that stops it must start it again."""
    # Not under pytest's folder, which is closed to the user that the server runs as under root.
    with tempfile.TemporaryDirectory(prefix="ninefold-postgres-") as folder:
        try:
            server = Postgres(Path(folder), durable=False)
        except PostgresMissing as error:
            missing(str(error))
        with server:
            yield server


@pytest.fixture(scope="session")
def prepared_postgres_folder(postgres, tmp_path_factory):
    """Gives the template database its first start. The data folder then holds only a key."""
    url = postgres.create_database(TEMPLATE)
    with Service(tmp_path_factory.mktemp("prepared"), DATABASE_URL=url) as service:
        return service.folder


@pytest.fixture
def make_database(request):
    """Returns the URL of a new database: one that has had its first start, or an empty one."""
    made = []

    def make(empty=False):
        postgres = request.getfixturevalue("postgres")
        if not empty:
            request.getfixturevalue("prepared_postgres_folder")
        name = f"test_{next(_numbers)}"
        url = postgres.create_database(name, template=None if empty else TEMPLATE)
        made.append((postgres, name))
        return url

    yield make
    for postgres, name in made:
        postgres.drop_database(name)


@pytest.fixture
def postgres_url(make_database):
    return make_database()
