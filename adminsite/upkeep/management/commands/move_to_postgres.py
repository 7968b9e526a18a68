import os
from typing import Any

from django.core.management import CommandError

from adminsite.common.command import HostCommand, progress_bar
from adminsite.config import databases, environment
from adminsite.upkeep.archive import ArchiveError
from adminsite.upkeep.moving import MoveError
from adminsite.upkeep.moving.move import move


class Command(HostCommand):
    help = "Copy all the data from SQLite to DATABASE_URL. Stop the service first."

    def handle(self, *args: Any, **options: Any) -> None:
        if not environment.database_url():
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to move into.")
        file = databases.sqlite_file()
        try:
            with progress_bar("Copying and verifying") as report:
                counts = move(file, report)
        except (ArchiveError, MoveError) as error:
            raise CommandError(str(error)) from None
        key = "this one" if os.environ.get("SUDOKU_SECRET_KEY") else environment.secret_key_file()
        self.stdout.write(
            f"Moved {sum(counts.values()):,} rows of {len(counts)} tables into "
            f"{databases.label()}, and verified them.\n"
            f"{file} is unchanged. Keep DATABASE_URL set, or Ninefold will go back to it.\n"
            f"Every other node needs the same secret key as {key} has: set SUDOKU_SECRET_KEY there."
        )
