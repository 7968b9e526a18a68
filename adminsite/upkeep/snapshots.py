"""A copy of the SQLite file, which can be read at length, and migrated, while games go on."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import connections
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.utils.translation import gettext as _

from adminsite.config import databases

ALIAS = "snapshot"


def take(live: sqlite3.Connection, snapshot: Path) -> None:
    """In one step, which is one read transaction. Under WAL that holds up no writer."""
    with closing(sqlite3.connect(snapshot)) as copy:
        copy.execute("PRAGMA synchronous=OFF")  # a sync would compete with the games' commits
        live.backup(copy)
        if copy.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise databases.Corrupt(_("it is damaged"))


@contextmanager
def known_to_django(snapshot: Path) -> Iterator[None]:
    """As `ALIAS`, on this thread."""
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": snapshot}
    config = connections.configure_settings({"default": config})["default"]
    connections[ALIAS] = DatabaseWrapper(config, ALIAS)
    try:
        yield
    finally:
        connections[ALIAS].close()
        del connections[ALIAS]
