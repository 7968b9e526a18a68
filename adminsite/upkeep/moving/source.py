"""The SQLite side. Rows are read from a copy, which can be migrated without touching the file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import DatabaseError
from django.utils.translation import gettext as _

from adminsite.config import bootstrap, databases
from adminsite.upkeep import snapshots
from adminsite.upkeep.moving import MoveError
from adminsite.upkeep.scratch import scratch_folder


class Source:
    def __init__(self, original: sqlite3.Connection) -> None:
        self._original = original
        self._version = self._data_version()
        # By table. Deleted rows count: the journal of a deleted room still carries its id.
        self.last_ids: dict[str, int] = dict(original.execute("SELECT * FROM sqlite_sequence"))

    def has_changed(self) -> bool:
        return self._data_version() != self._version

    def _data_version(self) -> int:
        return int(self._original.execute("PRAGMA data_version").fetchone()[0])


@contextmanager
def opened(file: Path) -> Iterator[Source]:
    """Meanwhile Django knows the copy as `snapshots.ALIAS`."""
    try:
        with (
            closing(databases.open_read_only(file)) as original,
            scratch_folder(file.parent, ".moving-") as scratch,
        ):
            source, copy = Source(original), scratch / file.name
            snapshots.take(original, copy)
            with snapshots.known_to_django(copy):
                _migrate(file)
                yield source
    except sqlite3.Error as error:
        raise MoveError(_("Cannot read {file}: {error}.").format(file=file, error=error)) from None
    except OSError as error:
        raise MoveError(
            _("Cannot copy {file}: {cause}.").format(file=file, cause=error.strerror)
        ) from None


def _migrate(file: Path) -> None:
    try:
        bootstrap.migrate(snapshots.ALIAS, str(file))
    except DatabaseError as error:
        raise MoveError(
            _("Cannot bring a copy of {file} up to date: {error}.").format(file=file, error=error)
        ) from None
