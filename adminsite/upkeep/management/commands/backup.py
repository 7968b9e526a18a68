from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from adminsite.common.command import HostCommand, progress_bar
from adminsite.config import environment
from adminsite.upkeep.archive import ArchiveError
from adminsite.upkeep.backing_up import back_up


class Command(HostCommand):
    help = gettext_noop("Save all the data in one file. Games may be running.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help=_("such as ninefold.zip"))

    def handle(self, *args: Any, **options: Any) -> None:
        if environment.database_url():
            raise CommandError(
                _(
                    "The data is in PostgreSQL. Back it up with pg_dump, "
                    "and keep the secret key too."
                )
            )
        try:
            with progress_bar(_("Backing up")) as report:
                back_up(settings.DATA_FOLDER, environment.secret_key(), options["file"], report)
        except ArchiveError as error:
            raise CommandError(str(error)) from None
        self.stdout.write(
            _("Backed up {folder} to {file}.").format(
                folder=settings.DATA_FOLDER, file=options["file"]
            )
        )
