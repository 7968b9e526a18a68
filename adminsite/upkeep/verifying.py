"""Examining one moment of either database, without holding up its games."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.utils.translation import gettext as _

from adminsite.common.locks import exclusive
from adminsite.config import bootstrap, databases, intactness
from adminsite.config.environment import SetupError
from adminsite.upkeep import archive, snapshots
from adminsite.upkeep.examining import Examination
from adminsite.upkeep.scratch import scratch_folder

Report = Callable[[float], None]


def examine_sqlite(file: Path, report: Report) -> Examination:
    """On a copy, since a long read of the file itself would make its log grow all the while."""
    with scratch_folder(file.parent) as scratch:
        with closing(databases.open_read_only(file)) as live:
            snapshots.take(live, scratch / archive.DATABASE)
        return examine_snapshot(scratch / archive.DATABASE, report)


def examine_snapshot(snapshot: Path, report: Report) -> Examination:
    """Migrates it first. Raises `NewerSchema`, or `Corrupt` if it is damaged as a whole."""
    with snapshots.known_to_django(snapshot):
        copy = connections[snapshots.ALIAS]
        if not intactness.has_rooms(copy):
            raise databases.Corrupt(_("it is empty"))
        with copy.cursor() as cursor:
            if orphan := cursor.execute("PRAGMA foreign_key_check").fetchone():
                raise databases.Corrupt(_("rows of {table} are missing").format(table=orphan[2]))
        bootstrap.migrate(snapshots.ALIAS)
        return Examination(snapshots.ALIAS, report)


@transaction.atomic
def examine_postgresql(report: Report) -> Examination:
    with connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
    if not intactness.has_rooms(connection):
        raise databases.Corrupt(_("it is empty"))
    if bootstrap.needs_migrating():
        raise SetupError(_("The database is from an older version. Run `sudoku-manage migrate`."))
    return Examination(DEFAULT_DB_ALIAS, report)


def repair(report: Report) -> None:
    """Finds the damage again in the database itself, and sets it aside."""
    with exclusive("setup"):
        bootstrap.migrate()
    for finding in Examination(DEFAULT_DB_ALIAS, report).findings:
        finding.set_aside()
