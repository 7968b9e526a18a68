"""Fixtures for PostgreSQL. Each process of the test run has one server, started on first need."""

import itertools
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connections

from adminsite.config import databases
from deploy.cluster.postgres import Postgres
from tests.support.programs import installed
from tests.support.service import Service

TEMPLATE = "prepared"

_numbers = itertools.count()


@pytest.fixture(scope="session")
def postgres():
    """Shared. A test that stops it must start it again."""
    # Not under pytest's folder, which is closed to the user that the server runs as under root.
    with tempfile.TemporaryDirectory(prefix="ninefold-postgres-") as folder:
        with installed():
            server = Postgres(Path(folder), durable=False)
        with server:
            yield server


@pytest.fixture(scope="session")
def prepared_postgres_folder(postgres, tmp_path_factory):
    """Gives the template database its first start. The data folder then holds only a key."""
    url = postgres.create_database(TEMPLATE)
    with Service(tmp_path_factory.mktemp("prepared"), DATABASE_URL=url) as service:
        return service.folder


@pytest.fixture
def make_database(postgres, database_maker):
    """Returns the URL of a new database: one that has had its first start, or an empty one."""
    return database_maker


@pytest.fixture
def database_maker(request):
    """`make_database` for fixtures that also serve tests on SQLite: it starts nothing unasked."""
    made = []

    def make(empty=False):
        assert request.node.get_closest_marker("servers"), "Give this test the `postgres` fixture"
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


@pytest.fixture(scope="session")
def shared_postgres_service(postgres, prepared_postgres_folder, tmp_path_factory):
    folder = shutil.copytree(prepared_postgres_folder, tmp_path_factory.mktemp("shared") / "data")
    with Service(folder, DATABASE_URL=postgres.create_database("shared", TEMPLATE)) as service:
        yield service


@pytest.fixture(scope="session")
def bare_postgres_url(postgres, prepared_postgres_folder, django_db_blocker):
    """Migrated but not furnished, as Django's own test database is. Tests roll back."""
    url = postgres.create_database("bare", TEMPLATE)
    with django_db_blocker.unblock(), django_on(url):
        call_command("flush", interactive=False, verbosity=0)
    return url


@contextmanager
def django_on(url):
    """Points this process's ORM at PostgreSQL, on this thread and on new ones."""
    before = connections.settings["default"], connections["default"]
    connections.settings.update(
        connections.configure_settings({"default": databases.postgresql(url)})
    )
    connections["default"] = connections.create_connection("default")
    ContentType.objects.clear_cache()
    try:
        yield
    finally:
        connections["default"].close()
        connections.settings["default"], connections["default"] = before
        ContentType.objects.clear_cache()
