from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from adminsite.adapter.django_store import DjangoStore
from adminsite.common.times import to_ms
from adminsite.history.models import Match
from adminsite.rooms import service_commands
from adminsite.rooms.models import Command, Preset
from adminsite.store.models import Checkpoint, Heartbeat, JournalEntry
from twisted_server.games import events, stored
from twisted_server.games.modes import MODES
from twisted_server.games.state import Result
from twisted_server.service.storage.batch import Batch, EndedMatch, RoomChanges
from twisted_server.service.storage.records import Identity
from twisted_server.wire.errors import Refusal


@pytest.fixture
def store():
    store = DjangoStore()
    store.recover()
    return store


def test_the_migrations_match_the_models():
    call_command("makemigrations", "--check", "--dry-run", verbosity=0)


def test_a_batch_that_is_tried_twice_is_written_once(store, main):
    store.load_room("MAIN")
    entry = RoomChanges(
        main.pk, position=1, events=stored.dump_events([events.Entered(5, 1, 0, False, 1)])
    )
    batch = Batch(at=5, players={1: Identity(1, "Ada", False)}, tokens={"h": 1}, rooms=[entry])
    store.commit(batch)
    store.commit(batch)
    loaded = store.load_room("main")
    assert (JournalEntry.objects.count(), loaded.position, loaded.names) == (1, 1, {1: "Ada"})
    assert Heartbeat.objects.get().at == 5


def test_ids_are_never_given_twice(store):
    assert not set(store.reserve_player_ids()) & set(DjangoStore().reserve_player_ids())


def test_a_match_is_recorded_though_its_room_and_bank_were_deleted_meanwhile(store, main, club):
    deal = store.set_up_match(main.pk, MODES["race"].settings({}), club.pk)
    ended = EndedMatch("main", "race", Result(deal, "stopped", 1, 2, None, ()), {})
    changes = RoomChanges(main.pk, position=9, matches=[ended])
    club.delete(), main.delete()
    store.commit(Batch(rooms=[changes]))
    match = Match.objects.get()
    assert (match.bank_name, match.puzzles.get().graded) == ("Club", deal.puzzles[0])


def test_a_journal_from_a_newer_version_is_not_misread(store):
    store.load_room("main")
    Checkpoint.objects.update(format=stored.FORMAT + 1)
    with pytest.raises(stored.NewerFormat):
        store.load_room("main")


def test_a_command_is_taken_once_and_never_after_it_expires(store, main):
    service_commands.refresh([main, main], "admin")
    late = Command.objects.order_by("pk").first()
    Command.objects.filter(pk=late.pk).update(expires_at=timezone.now() - timedelta(seconds=1))
    now = to_ms(timezone.now())
    assert [command.command_id for command in store.take_commands(now)] == [late.pk + 1]
    assert store.take_commands(now) == []
    assert Command.objects.get(pk=late.pk).status == "expired"


@pytest.mark.parametrize("name", ["duration_s", "sudokus", "countdown_s", "penalty_s", "turn_s"])
@pytest.mark.sqlite_only
def test_a_preset_accepts_exactly_what_the_protocol_does(name):
    def protocol_accepts(value):
        try:
            return bool(MODES["race"].settings({name: value}))
        except Refusal:
            return False

    validators = Preset._meta.get_field(name).validators
    for value in (0, 1, 10, 11, 60, 61, 600, 601, 86_400, 86_401):
        preset_accepts = all(not each.compare(value, each.limit_value) for each in validators)
        assert preset_accepts == protocol_accepts(value), value
