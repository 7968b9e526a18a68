"""Writing a tick's batch. No row that the admin can delete is needed, so none can fail it."""

import logging
from itertools import chain

from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper

from adminsite.adapter import saves
from adminsite.adapter.dealing import record_outcome
from adminsite.adapter.recording import record_match
from adminsite.common.outages import OUTAGES
from adminsite.common.times import to_datetime
from adminsite.players.models import Player, Token
from adminsite.rooms.models import Command
from adminsite.store.models import Activity, Checkpoint, Heartbeat, JournalEntry
from twisted_server.games.stored import FORMAT
from twisted_server.service.store import Batch, Entry

ENTRIES_AT_ONCE = 300  # older SQLite takes 999 parameters

# These run on nearly every tick, where building them with the ORM would cost more than the moves.
_BEAT = f"UPDATE {Heartbeat._meta.db_table} SET at = %s, batch = %s WHERE batch <> %s"
_APPEND = f"INSERT INTO {JournalEntry._meta.db_table} (room_id, position, events, format) VALUES "
_ENTRY = f"(%s, %s, %s, {FORMAT})"
_CHECKPOINT = (
    f"UPDATE {Checkpoint._meta.db_table} SET position = %s, state = %s, format = {FORMAT} "
    "WHERE room_id = %s"
)
_SUMMARY = (
    f"UPDATE {Activity._meta.db_table} "
    "SET phase = %s, connected = %s, active = %s, stopped_at = NULL WHERE room_id = %s"
)

log = logging.getLogger(__name__)


def write_batch(batch: Batch) -> None:
    _write_players(batch)
    _write_rooms(batch)
    _write_outcomes(batch)


def write_room_by_room(batch: Batch) -> set[int]:
    """After `write_batch` has failed. Returns the rooms that were to blame, which are left out."""
    left_out: set[int] = set()
    _write_players(batch)
    for room_id in batch.room_ids:
        try:
            with transaction.atomic():
                _write_rooms(batch.part_of(room_id))
        except OUTAGES:
            raise
        except Exception:
            log.exception("Could not write the journal of the room with id %d", room_id)
            left_out.add(room_id)
    _write_outcomes(batch)
    return left_out


def beat(batch: Batch) -> bool:
    """False if an earlier attempt at this batch held, though it reported a failure."""
    with connection.cursor() as cursor:
        cursor.execute(_BEAT, [batch.at, batch.key, batch.key])
        return bool(cursor.rowcount)


def _write_rooms(batch: Batch) -> None:
    with connection.cursor() as cursor:
        _append(cursor, batch.entries)
        for room_id, position, state in batch.checkpoints:
            cursor.execute(_CHECKPOINT, [position, state, room_id])
        for room_id, summary in batch.summaries.items():
            cursor.execute(_SUMMARY, [*summary, room_id])
    for ended in batch.matches:
        record_match(ended)
    for room_id, pings in batch.pings.items():
        Activity.objects.filter(pk=room_id).update(pings=pings)
    for saved_games in batch.saves.values():
        for save_id, saved in saved_games.items():
            saves.write(save_id, saved, batch.at)


def _append(cursor: CursorWrapper, entries: list[Entry]) -> None:
    """Many rows a statement: between two statements, this thread must win the interpreter back."""
    for start in range(0, len(entries), ENTRIES_AT_ONCE):
        some = entries[start : start + ENTRIES_AT_ONCE]
        cursor.execute(_APPEND + ",".join([_ENTRY] * len(some)), list(chain.from_iterable(some)))


def _write_outcomes(batch: Batch) -> None:
    for outcome in batch.plans:
        record_outcome(outcome)
    for command_id, done, message in batch.outcomes:
        status = Command.Status.DONE if done else Command.Status.FAILED
        Command.objects.filter(pk=command_id).update(status=status, result=message)


def _write_players(batch: Batch) -> None:
    if not batch.players:
        return
    now = to_datetime(batch.at)
    Player.objects.bulk_create(
        (
            Player(
                id=player.player_id,
                name=player.name,
                bot=player.bot,
                last_room=player.last_room or "",
                first_seen=now,
                last_seen=now,
            )
            for _, player in sorted(batch.players.items())  # one order, or two nodes may deadlock
        ),
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["name", "bot", "last_room", "last_seen"],
    )
    Token.objects.bulk_create(
        (Token(hash=each, player_id=player_id) for each, player_id in batch.tokens.items()),
        ignore_conflicts=True,  # a node that has lost its lease cannot tell a repeated batch
    )
