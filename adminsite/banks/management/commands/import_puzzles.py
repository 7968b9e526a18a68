import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, BinaryIO

import msgspec
from django.core.management import CommandError, CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from adminsite.banks.importing import Report, import_puzzles
from adminsite.banks.stock import BankError, bank_to_fill
from adminsite.common.command import HostCommand, progress_bar
from twisted_server.puzzles.formats import MAX_BYTES, UnreadableFile
from twisted_server.puzzles.variants import VARIANTS


class Command(HostCommand):
    help = gettext_noop("Add a file's puzzles to a bank. The format is told from the content.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help=_("- for standard input"))
        parser.add_argument("--bank", required=True, metavar="NAME", help=_("made if it is new"))
        parser.add_argument(
            "--variant",
            type=str.lower,
            choices=VARIANTS,
            help=_("the rule of plain grids (default: as the file's titles and comments say)"),
        )
        parser.add_argument("--json", action="store_true", help=_("print the report as JSON"))

    def handle(self, *args: Any, **options: Any) -> None:
        name = options["file"]
        try:
            bank = bank_to_fill(options["bank"])
            with _opened(name) as file, progress_bar(_("Importing")) as progress:
                report = import_puzzles(file, bank, progress, options["variant"])
        except BankError as error:
            raise CommandError(error) from None
        except OSError as error:
            raise CommandError(
                _("Cannot read {name}: {cause}.").format(name=name, cause=error.strerror)
            ) from None
        except UnreadableFile as error:
            self._print(Report(), options["json"])
            raise CommandError(
                _("Cannot read {name}: {error}").format(name=name, error=error)
            ) from None
        self._print(report, options["json"])
        if not report.usable:
            raise CommandError(report.summary(bank))
        if not options["json"]:
            self.stdout.write(report.summary(bank))

    def _print(self, report: Report, as_json: bool) -> None:
        if as_json:
            self.stdout.write(msgspec.json.format(msgspec.json.encode(report), indent=0).decode())
            return
        for rejected in report.rejected:
            self.stdout.write(
                _("Line {line}: {reason}").format(line=rejected.line, reason=rejected.reason)
            )


@contextmanager
def _opened(name: str) -> Iterator[BinaryIO]:
    """The readers seek, so a pipe is copied first: just enough of it to see that it is too big."""
    with sys.stdin.buffer if name == "-" else Path(name).open("rb") as source:
        if source.seekable():
            yield source
            return
        with TemporaryFile() as copy:
            while copy.tell() <= MAX_BYTES and (piece := source.read(2**20)):
                copy.write(piece)
            yield copy
