import sqlite3
from typing import Any

from django.core.management import CommandError, CommandParser
from django.db import DatabaseError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from adminsite.common.command import HostCommand, progress_bar
from adminsite.common.labels import grouped
from adminsite.config import bootstrap, databases, environment
from adminsite.upkeep import verifying
from adminsite.upkeep.examining import Examination


class Command(HostCommand):
    help = gettext_noop("Replay and check all that is stored. Games may be running.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--repair", action="store_true", help=_("set damaged rows aside, and keep the rest")
        )

    def handle(self, *args: Any, **options: Any) -> None:
        found = self._examine()
        if found.damage and options["repair"]:
            with bootstrap.reaching_database(), progress_bar(_("Repairing")) as report:
                verifying.repair(report)
            found = self._examine()
        self._describe(found)
        if found.damage:
            text = _(
                "The data is damaged. {advice} Or keep all the rest, and set what is damaged "
                "aside, with: sudoku-manage verify --repair"
            )
            raise CommandError(text.format(advice=databases.how_to_restore()))
        self.stdout.write(
            _("No further damage was found.") if found.open_reports else _("No damage was found.")
        )

    def _examine(self) -> Examination:
        file = databases.sqlite_file()
        if not (environment.database_url() or file.is_file()):
            problem = _("There is nothing to verify in {folder}. Is SUDOKU_DATA right?")
            raise CommandError(problem.format(folder=file.parent))
        try:
            with progress_bar(_("Verifying")) as report:
                if environment.database_url():
                    return verifying.examine_postgresql(report)
                return verifying.examine_sqlite(file, report)
        except (sqlite3.Error, DatabaseError) as error:
            raise CommandError(databases.complaint(error)) from None
        except OSError as error:
            problem = _("Cannot copy {file}: {cause}.")
            raise CommandError(problem.format(file=file, cause=error.strerror)) from None

    def _describe(self, found: Examination) -> None:
        say, checked = self.stdout.write, found.checked
        text = _("Checked {database}. Rooms: {rooms}. Saved games: {saves}. Puzzles: {puzzles}.")
        say(
            text.format(
                database=databases.label(),
                rooms=grouped(checked["rooms"]),
                saves=grouped(checked["saved games"]),
                puzzles=grouped(checked["puzzles"]),
            )
        )
        if found.newer:
            text = _("Not checked, because a newer version wrote them: {count}. Upgrade Ninefold.")
            say(text.format(count=grouped(found.newer)))
        if found.open_reports:
            say(_("Set aside already:"))
            for report in found.open_reports:
                say(f"  {report}")
            text = _("{advice} Or accept the loss, and dismiss the reports in the admin.")
            say(text.format(advice=databases.how_to_restore()))
        for damage in found.damage:
            say(str(damage))
