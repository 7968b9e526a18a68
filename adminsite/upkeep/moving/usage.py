"""Whether a database holds anything that its owner would miss."""

import sqlite3
from contextlib import closing, suppress
from typing import Any

from django.db import connection
from django.utils.translation import gettext as _

from adminsite.config import databases
from twisted_server.translation import gettext_noop  # Django's would need the settings already

# What each table is called, and how many rows a first start leaves in it.
_SIGNS_OF_USE = {
    "players_player": (gettext_noop("players"), 0),
    "history_match": (gettext_noop("matches"), 0),
    "banks_bank": (gettext_noop("banks"), 1),
    "rooms_room": (gettext_noop("rooms"), 1),
    "rooms_preset": (gettext_noop("presets"), 3),
    "events_schedule": (gettext_noop("schedules"), 0),
    "events_tournament": (gettext_noop("tournaments"), 0),
    "stress_stresstest": (gettext_noop("stress tests"), 0),
    "auth_user": (gettext_noop("users"), 1),
    "django_admin_log": (gettext_noop("changes made in the admin"), 0),
}


def first_sign_of_use(cursor: Any) -> str | None:
    for table, (label, initial_rows) in _SIGNS_OF_USE.items():
        cursor.execute(f"SELECT 1 FROM {table} LIMIT 1 OFFSET {initial_rows}")
        if cursor.fetchone():
            return _(label)
    return None


def hint() -> str | None:
    """For an operator who has set DATABASE_URL, and would wonder where their data is."""
    file = databases.sqlite_file()
    if connection.vendor != "postgresql" or not file.is_file():
        return None
    with connection.cursor() as cursor:
        if first_sign_of_use(cursor):
            return None
    with suppress(sqlite3.Error), closing(databases.open_read_only(file)) as earlier:
        if first_sign_of_use(earlier.cursor()):
            return _(
                "PostgreSQL is empty, but {file} holds data. To keep that, stop Ninefold "
                "before anyone plays, and run: sudoku-manage move_to_postgres"
            ).format(file=file)
    return None
