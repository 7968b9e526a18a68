"""Whether a database holds anything that its owner would miss."""

import sqlite3
from contextlib import closing, suppress
from typing import Any

from django.db import connection

from adminsite.config import databases
from adminsite.upkeep.moving.source import open_read_only

# What each table is called, and how many rows a first start leaves in it.
_SIGNS_OF_USE = {
    "players_player": ("players", 0),
    "history_match": ("matches", 0),
    "banks_bank": ("banks", 1),
    "rooms_room": ("rooms", 1),
    "rooms_preset": ("presets", 3),
    "events_schedule": ("schedules", 0),
    "events_tournament": ("tournaments", 0),
    "stress_stresstest": ("stress tests", 0),
    "auth_user": ("users", 1),
    "django_admin_log": ("changes made in the admin", 0),
}


def first_sign_of_use(cursor: Any) -> str | None:
    for table, (label, initial_rows) in _SIGNS_OF_USE.items():
        cursor.execute(f"SELECT 1 FROM {table} LIMIT 1 OFFSET {initial_rows}")
        if cursor.fetchone():
            return label
    return None


def hint() -> str | None:
    """For an operator who has set DATABASE_URL, and would wonder where their data is."""
    file = databases.sqlite_file()
    if connection.vendor != "postgresql" or not file.is_file():
        return None
    with connection.cursor() as cursor:
        if first_sign_of_use(cursor):
            return None
    with suppress(sqlite3.Error), closing(open_read_only(file)) as earlier:
        if first_sign_of_use(earlier.cursor()):
            return (
                f"PostgreSQL is empty, but {file} holds data. To keep that, stop Ninefold "
                "before anyone plays, and run: sudoku-manage move_to_postgres"
            )
    return None
