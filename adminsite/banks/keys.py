"""What makes two stored puzzles the same: their clues, regions and rules."""

from typing import NamedTuple

from django.db.models import Value
from django.db.models.functions import Concat


class PuzzleKey(NamedTuple):
    """The fields are columns of a `Grid`."""

    givens: str
    regions: str
    rules_digest: str

    @property
    def text(self) -> str:
        """As `KEY_TEXT` gives it in a query."""
        return " ".join(self)


KEY_TEXT = Concat("givens", Value(" "), "regions", Value(" "), "rules_digest")
