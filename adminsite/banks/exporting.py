from collections.abc import Iterator

from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from adminsite.banks.models import Puzzle
from adminsite.banks.stock import BankError
from twisted_server.puzzles.formats import CannotExport, ExportFormat, write_puzzles
from twisted_server.puzzles.puzzle import GradedPuzzle


def export_puzzles(puzzles: QuerySet[Puzzle], format: ExportFormat, title: str) -> Iterator[str]:
    """In the order added. Refuses before the first piece, so that no half file is written."""
    if format == "sheet":  # it is for playing, where the other formats are copies of the bank
        if puzzles.exists() and not puzzles.filter(retired=False).exists():
            raise BankError(_("All of these puzzles are retired, and so none is printed."))
        puzzles = puzzles.filter(retired=False)
    if format == "lines" and puzzles.filter(kind="jigsaw").exists():
        raise BankError(_("One puzzle per line cannot hold a jigsaw's pieces. Use JSON or CSV."))
    try:
        return write_puzzles(_InOrder(puzzles), format, title)
    except CannotExport as error:
        raise BankError(_("Nothing was exported: {cause}.").format(cause=error)) from None


class _InOrder:
    """The same puzzles each time that it is gone through, with few of them in memory."""

    def __init__(self, puzzles: QuerySet[Puzzle]) -> None:
        last = puzzles.aggregate(last=Max("pk"))["last"] or 0
        self._rows = puzzles.filter(pk__lte=last).order_by("pk")

    def __iter__(self) -> Iterator[GradedPuzzle]:
        return (row.graded for row in self._rows.iterator())
