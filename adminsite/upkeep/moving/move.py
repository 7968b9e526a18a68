"""The move itself: all of it or none, and verified before it is committed."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, DataError, IntegrityError, connection, transaction
from django.utils.translation import gettext as _

from adminsite.common.locks import exclusive
from adminsite.config import bootstrap, databases
from adminsite.upkeep import snapshots
from adminsite.upkeep.folder import lock_data_folder
from adminsite.upkeep.moving import MoveError, source
from adminsite.upkeep.moving.tables import Digest, Row, Table, tables_to_move
from adminsite.upkeep.moving.usage import first_sign_of_use

_LEAVING_S = 2  # a process that has just ended is listed for a moment longer
_OTHERS_OF_OURS = """
    SELECT 1 FROM pg_stat_activity
    WHERE datname = current_database() AND pid <> pg_backend_pid()
    AND backend_type = 'client backend' AND application_name = current_setting('application_name')
"""


def move(file: Path, report: Callable[[float], None]) -> dict[str, int]:
    """Returns how many rows each table has."""
    if not file.is_file():
        raise MoveError(
            _("There is nothing to move in {folder}. Is SUDOKU_DATA right?").format(
                folder=file.parent
            )
        )
    with lock_data_folder(file.parent), bootstrap.reaching_database():
        _check_nobody_connected()
        # A node that starts meanwhile waits for this lock.
        with exclusive("setup"), source.opened(file) as origin:
            bootstrap.migrate()
            with transaction.atomic():
                counts = _Transfer(origin, report).run()
                if origin.has_changed():
                    raise MoveError(
                        _("A command has written to {file} meanwhile. Try again.").format(file=file)
                    )
    return counts


def _check_nobody_connected() -> None:
    deadline = time.monotonic() + _LEAVING_S
    with connection.cursor() as cursor:
        while cursor.execute(_OTHERS_OF_OURS).fetchone():
            if time.monotonic() > deadline:
                raise MoveError(
                    _("Ninefold is running on {database}. Stop it first.").format(
                        database=databases.label()
                    )
                )
            time.sleep(0.1)


def _refused(error: Exception, table: str | None = None) -> MoveError:
    cause = " ".join(str(error).partition("\nCONTEXT:")[0].split()).rstrip(".")
    if table:
        text = _("PostgreSQL refuses a row of {table}: {cause}. Nothing was moved.")
    else:
        text = _("PostgreSQL refuses a row: {cause}. Nothing was moved.")
    return MoveError(text.format(table=table, cause=cause))


class _Transfer:
    def __init__(self, origin: source.Source, report: Callable[[float], None]) -> None:
        self._origin = origin
        self._report = report
        self._tables = tables_to_move()
        self._counts = {table.name: table.count(snapshots.ALIAS) for table in self._tables}
        self._steps = 2 * sum(self._counts.values())  # each row is written, and read back
        self._done = 0

    def run(self) -> dict[str, int]:
        names = ", ".join(f'"{table.name}"' for table in self._tables)
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK {names}")
            if sign := first_sign_of_use(cursor):
                raise MoveError(
                    _(
                        "The database {database} holds {contents} already. Move into a new one."
                    ).format(database=databases.label(), contents=sign)
                )
            cursor.execute(f"TRUNCATE {names} RESTART IDENTITY CASCADE")
            sent = [self._copy(table) for table in self._tables]
            try:
                connection.check_constraints()
            except IntegrityError as error:
                raise _refused(error) from None
            for table, digest in zip(self._tables, sent, strict=True):
                self._verify(table, digest)
            cursor.execute(f"ANALYZE {names}")  # or the first queries are planned for empty tables
        return self._counts

    def _copy(self, table: Table) -> Digest:
        sent = Digest()
        try:
            with closing(table.read(snapshots.ALIAS)) as rows:
                table.write(self._digesting(rows, sent))
        except (DataError, IntegrityError) as error:
            raise _refused(error, table.name) from None
        table.continue_ids_after(self._origin.last_ids.get(table.name, 0))
        return sent

    def _verify(self, table: Table, sent: Digest) -> None:
        arrived = Digest()
        with closing(table.read(DEFAULT_DB_ALIAS)) as rows:
            for _row in self._digesting(rows, arrived):
                pass
        if arrived != sent or arrived.rows != self._counts[table.name]:
            raise MoveError(
                _("The copy of {table} differs from the original, and was undone.").format(
                    table=table.name
                )
            )

    def _digesting(self, rows: Iterable[Row], digest: Digest) -> Iterator[Row]:
        for row in rows:
            digest.add(row)
            self._done += 1
            if self._done % 500 == 0:
                self._report(self._done / self._steps)
            yield row
