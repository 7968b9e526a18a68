"""Two writers at once, which SQLite never has. The second is let go once it waits for the first."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date, time

import psycopg
import pytest
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.test import Client

from adminsite.adapter.django_store import DjangoStore
from adminsite.adapter.plans import record_outcome
from adminsite.banks import stock
from adminsite.banks.models import Bank, Puzzle
from adminsite.common.locks import Busy, exclusive
from adminsite.common.times import to_ms
from adminsite.events import reserving
from adminsite.events.models import Reservation, Run, Schedule, Tournament
from adminsite.rooms.models import Room
from tests.support.databases import django_on
from tests.support.puzzles import samples
from tests.support.service import wait_for
from twisted_server.games.modes import MODES
from twisted_server.service.storage.batch import PlanOutcome
from twisted_server.service.storage.records import Plan

_WAITING = (
    "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
)


@pytest.fixture(autouse=True)
def orm(postgres_url, django_db_blocker):
    with django_db_blocker.unblock(), django_on(postgres_url):
        yield


def then_closing(work):
    try:
        return work()
    finally:
        connection.close()


@pytest.fixture
def overlap(postgres_url):
    """Runs `second` while the transaction of `first` is open, and returns both results."""

    def overlap(first, second):
        with ThreadPoolExecutor(1) as pool, psycopg.connect(postgres_url, autocommit=True) as spy:
            with transaction.atomic():
                result = first()
                other = pool.submit(then_closing, second)
                wait_for(lambda: other.done() or spy.execute(_WAITING).fetchone())
            return result, other.result()

    return overlap


@pytest.fixture
def cup():
    cup = Tournament.objects.create(name="Cup", room=Room.objects.get())
    cup.rounds.create()
    reserving.reserve(cup)
    return cup


@pytest.fixture
def schedule():
    return Schedule.objects.create(
        name="Daily", room=Room.objects.get(), repeat="daily", day=date(2100, 1, 1), time=time(18)
    )


def started(schedule):
    return PlanOutcome(Plan("schedule", schedule.pk, "main", to_ms(schedule.next_run), 0), 7)


def test_a_lock_keeps_others_out_until_its_holder_is_done():
    def try_it():
        with exclusive("jobs", wait=False):
            pass

    with ThreadPoolExecutor(1) as pool:
        with exclusive("jobs"), pytest.raises(Busy):
            pool.submit(then_closing, try_it).result()
        pool.submit(then_closing, try_it).result()


def test_two_nodes_draw_different_puzzles(overlap):
    def deal():
        return DjangoStore().set_up_match(Room.objects.get().pk, MODES["race"].settings({}), None)

    one, other = overlap(deal, deal)
    assert one.puzzle_ids != other.puzzle_ids and one.match_id != other.match_id


@pytest.mark.parametrize("exists", [False, True])
def test_two_imports_into_one_bank_store_each_puzzle_once(overlap, exists):
    if exists:
        Bank.objects.create(name="Club")

    def add():
        return stock.add_puzzles(stock.bank_to_fill("Club"), samples(count=3))

    assert overlap(add, add) == (3, 0)
    assert Puzzle.objects.filter(bank__name="Club").count() == 3


def test_a_round_is_not_reserved_for_twice(overlap, cup):
    overlap(lambda: reserving.reserve(cup), lambda: reserving.reserve(cup))
    assert Reservation.objects.count() == 1


def test_ticking_off_undoes_no_edit(overlap, schedule):
    overlap(
        lambda: Schedule.objects.update(name="Renamed"),
        transaction.atomic(lambda: record_outcome(started(schedule))),
    )
    assert (Schedule.objects.get().name, Run.objects.count()) == ("Renamed", 1)


def test_ticking_off_brings_no_deleted_schedule_back(overlap, schedule):
    overlap(
        Schedule.objects.all().delete, transaction.atomic(lambda: record_outcome(started(schedule)))
    )
    assert not Schedule.objects.exists()


def test_a_form_does_not_undo_the_start_of_a_round(overlap, cup):
    round, client = cup.rounds.get(), Client()
    client.force_login(User.objects.get())
    form = {"name": "Cup", "room": cup.room_id, "time_zone": "UTC", "scoring": "points"}
    form |= {"rounds-TOTAL_FORMS": 1, "rounds-INITIAL_FORMS": 1}
    form |= {"rounds-0-id": round.pk, "rounds-0-break_s": 5}
    overlap(
        lambda: record_outcome(PlanOutcome(DjangoStore().plan_round(round.pk), 7)),
        lambda: client.post(f"/admin/events/tournament/{cup.pk}/change/", form),
    )
    assert cup.rounds.values_list("match", "break_s").get() == (7, 5)
