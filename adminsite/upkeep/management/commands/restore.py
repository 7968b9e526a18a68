from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from rich.console import Console

from adminsite.common.command import HostCommand
from adminsite.config import environment, intactness
from adminsite.upkeep.archive import ArchiveError
from adminsite.upkeep.restoring import restore


class Command(HostCommand):
    help = gettext_noop("Replace all the data with a backup. Stop the service first.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help=_("written by `backup`"))

    def handle(self, *args: Any, **options: Any) -> None:
        if environment.database_url():
            raise CommandError(
                _(
                    "The data is in PostgreSQL. Restore what pg_dump wrote with pg_restore, or "
                    "unset DATABASE_URL to restore this file to SQLite."
                )
            )
        try:
            with Console(stderr=True).status(_("Checking and restoring")):
                aside = restore(options["file"], settings.DATA_FOLDER)
        except ArchiveError as error:
            raise CommandError(str(error)) from None
        intactness.note_set_up()
        self.stdout.write(
            _("Restored {file} to {folder}.").format(
                file=options["file"], folder=settings.DATA_FOLDER
            )
        )
        if aside:
            self.stdout.write(
                _("The data that was there is kept in {folder}.").format(folder=aside)
            )
