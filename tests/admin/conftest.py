import pytest

from adminsite.banks import stock
from adminsite.banks.models import Bank
from adminsite.rooms.defaults import install_main_room
from adminsite.rooms.models import Room
from tests.admin.planning import Planning
from tests.support.puzzles import samples


@pytest.fixture(autouse=True)
def installation(db):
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
