import pytest
from django.db import connection

from adminsite.banks import stock
from adminsite.banks.models import Bank
from adminsite.rooms.defaults import install_main_room
from adminsite.rooms.models import Room
from tests.admin.planning import Planning
from tests.support.databases import django_on
from tests.support.puzzles import samples

# A rollback does not take ids back on PostgreSQL, and tests expect the first row to be number 1.
_RESTART_IDS = """
    SELECT setval(oid, 1, false) FROM pg_class WHERE relkind = 'S'
    AND relname !~ '^(auth_permission|django_content_type|django_migrations)'
"""


@pytest.fixture
def chosen_database(request, database, django_db_blocker):
    if database == "sqlite":
        yield
        return
    with django_on(request.getfixturevalue("bare_postgres_url")):
        with django_db_blocker.unblock(), connection.cursor() as cursor:
            cursor.execute(_RESTART_IDS)
        yield


@pytest.fixture(autouse=True)
def installation(database, chosen_database, db):
    assert connection.vendor == database
    stock.install_starter_bank()
    install_main_room()


@pytest.fixture
def main():
    return Room.objects.get(code="main")


@pytest.fixture
def club():
    bank = Bank.objects.create(name="Club")
    stock.add_puzzles(bank, [*samples(count=3), *samples(difficulty="hard"), *samples("jigsaw")])
    return bank


@pytest.fixture
def planning(monkeypatch, client, admin_user):
    client.user = admin_user
    return Planning(monkeypatch, client, "2027-03-26 12:00")
