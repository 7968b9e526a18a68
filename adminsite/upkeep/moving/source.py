"""The SQLite side. Rows are read from a copy, which can be migrated without touching the file."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import DatabaseError, connections
from django.utils.translation import gettext as _

from adminsite.config import bootstrap
from adminsite.upkeep.moving import MoveError

ALIAS = "source"


def open_read_only(file: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True)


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
    """Meanwhile Django knows the copy as `ALIAS`."""
    try:
        with (
            closing(open_read_only(file)) as original,
            TemporaryDirectory(prefix=".moving-", dir=file.parent) as scratch,
        ):
            source, copy = Source(original), Path(scratch, file.name)
            _copy(original, copy)
            with _known_to_django(copy):
                _migrate(file)
                yield source
    except sqlite3.Error as error:
        raise MoveError(_("Cannot read {file}: {error}.").format(file=file, error=error)) from None
    except OSError as error:
        raise MoveError(
            _("Cannot copy {file}: {cause}.").format(file=file, cause=error.strerror)
        ) from None


def _copy(original: sqlite3.Connection, file: Path) -> None:
    with closing(sqlite3.connect(file)) as copy:
        copy.execute("PRAGMA synchronous=OFF")
        original.backup(copy)
        if copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError(_("it is damaged"))


def _migrate(file: Path) -> None:
    try:
        bootstrap.migrate(ALIAS, str(file))
    except DatabaseError as error:
        raise MoveError(
            _("Cannot bring a copy of {file} up to date: {error}.").format(file=file, error=error)
        ) from None


@contextmanager
def _known_to_django(file: Path) -> Iterator[None]:
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": file}
    connections.settings[ALIAS] = connections.configure_settings({"default": config})["default"]
    try:
        yield
    finally:
        connections[ALIAS].close()
        del connections[ALIAS], connections.settings[ALIAS]
