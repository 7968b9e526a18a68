import sys
from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from adminsite.common import tables
from adminsite.common.command import HostCommand
from adminsite.history import export
from adminsite.history.models import Match


class Command(HostCommand):
    help = gettext_noop("Write every ended match, with its standings, to standard output.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--format", choices=export.FORMATS, default="json", help=_("default: json")
        )
        parser.add_argument(
            "--without-bots", action="store_true", help=_("leave bots out, and rank the rest again")
        )

    def handle(self, *args: Any, **options: Any) -> None:
        matches, format = Match.objects.all(), options["format"]
        without_bots = options["without_bots"]
        rows = export.as_rows(matches, without_bots, format)
        if format == "xlsx":
            if sys.stdout.isatty():
                raise CommandError(_("A workbook is not text. Add `> matches.xlsx` to save it."))
            sys.stdout.buffer.writelines(tables.as_xlsx(export.HEADER, rows))
            return
        if format == "csv":
            pieces = tables.as_csv(export.HEADER, rows)
        else:
            pieces = export.as_json(matches, without_bots)
        for piece in pieces:
            self.stdout.write(piece, ending="")
