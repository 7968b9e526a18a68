import os
from typing import Any

from django.core.management import CommandError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from adminsite.common.command import HostCommand, progress_bar
from adminsite.common.labels import grouped
from adminsite.config import databases, environment
from adminsite.upkeep.archive import ArchiveError
from adminsite.upkeep.moving import MoveError
from adminsite.upkeep.moving.move import move


class Command(HostCommand):
    help = gettext_noop("Copy all the data from SQLite to DATABASE_URL. Stop the service first.")

    def handle(self, *args: Any, **options: Any) -> None:
        if not environment.database_url():
            raise CommandError(_("Set DATABASE_URL to the PostgreSQL database to move into."))
        file = databases.sqlite_file()
        try:
            with progress_bar(_("Copying and verifying")) as report:
                counts = move(file, report)
        except (ArchiveError, MoveError) as error:
            raise CommandError(str(error)) from None
        key = (
            _("this one") if os.environ.get("SUDOKU_SECRET_KEY") else environment.secret_key_file()
        )
        rows = sum(counts.values())
        moved = ngettext(
            "Moved {rows} row of {tables} tables into {database}, and verified it.",
            "Moved {rows} rows of {tables} tables into {database}, and verified them.",
            rows,
        )
        self.stdout.write(
            moved.format(rows=grouped(rows), tables=len(counts), database=databases.label())
        )
        self.stdout.write(
            _("{file} is unchanged. Keep DATABASE_URL set, or Ninefold will go back to it.").format(
                file=file
            )
        )
        self.stdout.write(
            _(
                "Every other node needs the same secret key as {key} has: "
                "set SUDOKU_SECRET_KEY there."
            ).format(key=key)
        )
