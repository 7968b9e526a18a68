"""Writing a tick's batch. No row that the admin can delete is needed, so none can fail it."""

from django.db import connection

from adminsite.events.dealing import tick_off
from adminsite.history.recording import record_match
from adminsite.players import saves
from adminsite.players.models import Player, Token
from adminsite.rooms.models import Command
from adminsite.store.models import Activity, Checkpoint, Heartbeat, JournalEntry
from adminsite.times import to_datetime
from twisted_server.games.stored import FORMAT
from twisted_server.service.store import Batch

# These two run on every tick, where building them with the ORM would cost more than the moves.
_BEAT = f"UPDATE {Heartbeat._meta.db_table} SET at = %s, batch = %s WHERE batch <> %s"
_APPEND = (
    f"INSERT INTO {JournalEntry._meta.db_table} (room_id, position, events, format) "
    f"VALUES (%s, %s, %s, {FORMAT})"
)


def write_batch(batch: Batch) -> None:
    with connection.cursor() as cursor:
        cursor.execute(_BEAT, [batch.at, batch.key, batch.key])
        if cursor.rowcount == 0:
            return  # an earlier attempt held, though it reported a failure
        cursor.executemany(_APPEND, batch.entries)
    if batch.players:
        _write_players(batch)
    for room_id, position, state in batch.checkpoints:
        Checkpoint.objects.filter(pk=room_id).update(position=position, format=FORMAT, state=state)
    for room_id, summary in batch.summaries.items():
        Activity.objects.filter(pk=room_id).update(**summary._asdict())
    for ended in batch.matches:
        record_match(ended)
    for room_id, pings in batch.pings.items():
        Activity.objects.filter(pk=room_id).update(pings=pings)
    for outcome in batch.plans:
        tick_off(outcome)
    for save_id, saved in batch.saves.items():
        saves.write(save_id, saved, batch.at)
    for command_id, done, message in batch.outcomes:
        status = Command.Status.DONE if done else Command.Status.FAILED
        Command.objects.filter(pk=command_id).update(status=status, result=message)


def _write_players(batch: Batch) -> None:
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
            for player in batch.players.values()
        ),
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["name", "bot", "last_room", "last_seen"],
    )
    Token.objects.bulk_create(
        Token(hash=token_hash, player_id=player_id)
        for token_hash, player_id in batch.tokens.items()
    )
