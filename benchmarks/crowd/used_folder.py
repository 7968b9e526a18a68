"""Fills a new data folder, named by SUDOKU_DATA, as years of play would.

python -m benchmarks.crowd.used_folder MATCHES
"""

import secrets
import sys
from collections import Counter

from adminsite import installation
from benchmarks.past import FIRST_ID, SEATS, invent_matches, play_race
from twisted_server.games import stored
from twisted_server.games.modes import MODES
from twisted_server.games.state import RoomState

MATCHES_PER_ROOM = 5  # and as many players as rooms


def fill(matches):
    from django.db import connection, transaction

    from adminsite.players.models import Token
    from adminsite.store import models as store

    players = rooms = max(2 * SEATS, matches // MATCHES_PER_ROOM)
    with connection.cursor() as cursor:
        # Or gigabytes would be written twice. The server's own connections set WAL again.
        cursor.execute("PRAGMA journal_mode=MEMORY").fetchall()
        with transaction.atomic():
            model = play_race(SEATS)
            invent_matches(matches, players, rooms)
            set_journal_aside(cursor, model)
            open_rooms(model.journal_position)
            copy_journal_to_every_match(cursor, model.journal_position)
            Token.objects.bulk_create(
                Token(secrets.token_hex(32), player) for player in range(1, players + 1)
            )
            store.Counter.take("player", players)
            store.Counter.take("match", FIRST_ID + matches)
        cursor.execute("PRAGMA journal_mode=WAL").fetchall()
    connection.close()


def set_journal_aside(cursor, model):
    from adminsite.store.models import JournalEntry

    cursor.execute(f"CREATE TEMP TABLE model AS SELECT * FROM {JournalEntry._meta.db_table}")
    JournalEntry.objects.all().delete()
    model.delete()


def open_rooms(events_per_match):
    """Makes the rooms that the matches name, at rest, and gives each match its place in one."""
    from django.db import connection

    from adminsite.history.models import Match
    from adminsite.rooms.models import Room
    from adminsite.store.models import Activity, Checkpoint

    played = list(Match.objects.order_by("pk").values_list("pk", "room"))
    codes = dict.fromkeys(code for _, code in played)
    rooms = Room.objects.bulk_create(Room(code=code, hosted=False) for code in codes)
    room_ids, positions, places = {room.code: room.pk for room in rooms}, Counter(), []
    for match_id, code in played:
        positions[code] += events_per_match
        places.append((room_ids[code], positions[code], match_id))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {Match._meta.db_table} "
            "SET journal_room_id = %s, journal_position = %s WHERE id = %s",
            places,
        )
    at_rest = stored.dump_state(RoomState("race", MODES["race"].settings({}), creator_id=None))
    Checkpoint.objects.bulk_create(
        Checkpoint(room.pk, positions[room.code], stored.FORMAT, at_rest) for room in rooms
    )
    Activity.objects.bulk_create(Activity(room.pk) for room in rooms)


def copy_journal_to_every_match(cursor, events_per_match):
    """A row for each move, as the service writes them. Playing every match is too slow."""
    from adminsite.history.models import Match
    from adminsite.store.models import JournalEntry

    cursor.execute(
        f"INSERT INTO {JournalEntry._meta.db_table} (room_id, position, format, events) "
        "SELECT journal_room_id, journal_position - %s + position, format, events "
        f"FROM {Match._meta.db_table} CROSS JOIN model",
        [events_per_match],
    )


if __name__ == "__main__":
    installation.prepare()
    fill(int(sys.argv[1]))
