import pytest
from django.db import connection

from adminsite.banks import starter, stock
from adminsite.banks.models import Bank
from adminsite.events.models import Tournament
from adminsite.rooms.defaults import install_main_room
from adminsite.rooms.models import Preset, Room
from tests.admin.planning import Planning
from tests.support.databases import django_on
from tests.support.puzzles import samples, small_starter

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
def installation(database, chosen_database, db, monkeypatch):
    assert connection.vendor == database
    monkeypatch.setattr(starter, "load", small_starter)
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


@pytest.fixture
def bank():
    bank = Bank.objects.create(name="Contest")
    stock.add_puzzles(bank, samples("4x4", 4))
    return bank


@pytest.fixture
def plan_cup(planning, main, bank):
    """Saves a new tournament's form. Its rounds are short races on the puzzles of `bank`."""
    rules = {
        "kind": "4x4",
        "duration_s": 20,
        "countdown_s": 2,
        "end_on": "all",
        "shadows": "digits",
    }
    preset = Preset.objects.create(name="Round", **rules)

    def plan(rounds=3, **fields):
        form = {"name": "Cup", "room": main.pk, "time_zone": "UTC", "scoring": "points"}
        form |= {"automatic": "on", "late_entry": "on"}
        form |= {"rounds-TOTAL_FORMS": rounds, "rounds-INITIAL_FORMS": 0}
        for n in range(rounds):
            form |= {
                f"rounds-{n}-preset": preset.pk,
                f"rounds-{n}-bank": bank.pk,
                f"rounds-{n}-break_s": 10,
            }
        planning.said = planning.post("events/tournament/add/", **form | fields)
        return Tournament.objects.last()

    return plan
