"""Removing what deleted rows leave behind in the database's files."""

import time

from django.apps import apps
from django.db import connection

_CHECKPOINT_PATIENCE_MS = 100  # games wait meanwhile
_TRIES, _PAUSE_S = 20, 0.1
# PostgreSQL rewrites a table at a time. These apps' tables hold no name, and some are large.
_NAMELESS_APPS = {"store", "banks", "auth", "contenttypes", "axes"}


def rewrite_files() -> bool:
    """Builds the tables anew from their living rows. False if a reader was in the way."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")
        return True
    models = (each._meta for each in apps.get_models() if not each._meta.proxy)
    return all(
        _rewrite_table(each.db_table) for each in models if each.app_label not in _NAMELESS_APPS
    )


def empty_log() -> bool:
    """Empties SQLite's WAL. False if a reader was in the way. PostgreSQL's is out of our reach.

    While a service runs, only its own connection may do this: see `databases.CHECKPOINTING`.
    """
    if connection.vendor != "sqlite":
        return True
    with connection.cursor() as cursor:
        (usual_ms,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout = {_CHECKPOINT_PATIENCE_MS}")
        try:
            was_busy, _frames, _moved = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual_ms}")
    return not was_busy


def _rewrite_table(table: str) -> bool:
    """Waiting for the lock, as behind a pg_dump, would hold up every game. The statistics are
    made anew because they hold samples of each column.
    """
    with connection.cursor() as cursor:

        def file_number() -> object:
            cursor.execute("SELECT pg_relation_filenode(%s)", [table])
            return cursor.fetchone()

        before = file_number()
        for _attempt in range(_TRIES):
            cursor.execute(
                f"VACUUM (FULL, ANALYZE, SKIP_LOCKED) {connection.ops.quote_name(table)}"
            )
            if file_number() != before:
                return True
            time.sleep(_PAUSE_S)
    return False
