from collections.abc import Iterator

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from adminsite.banks.models import Puzzle
from adminsite.banks.stock import BankError
from twisted_server.puzzles.formats import ExportFormat, write_puzzles


def export_puzzles(puzzles: QuerySet[Puzzle], format: ExportFormat, title: str) -> Iterator[str]:
    """In the order added. Refuses before the first piece, so that no half file is written."""
    if format == "sheet":  # it is for playing, where the other formats are copies of the bank
        if puzzles.exists() and not puzzles.filter(retired=False).exists():
            raise BankError(_("All of these puzzles are retired, and so none is printed."))
        puzzles = puzzles.filter(retired=False)
    if format == "lines" and puzzles.filter(kind="jigsaw").exists():
        raise BankError(_("One puzzle per line cannot hold a jigsaw's pieces. Use JSON or CSV."))
    return write_puzzles((row.graded for row in puzzles.order_by("pk").iterator()), format, title)
