"""The sections of a saved game, of which only [Puzzle] has the clues."""

import re

from twisted_server.puzzles.formats.grids.rows import drawn_cells, is_divider
from twisted_server.puzzles.formats.reading.cells import CELL_COUNTS

_SECTION = re.compile(r"""[\s"]*+\[([a-z ]+)\][\s",;]*""", re.IGNORECASE)
_PLAYED = frozenset({"state", "colours", "colors", "pencilmarks"})
_WORD = re.compile(r"[Q-WYZq-wyz:]|[A-Z][a-z]{2}")
_WIDEST_GRID = 16


class Sections:
    def __init__(self) -> None:
        self._has_puzzle_section = False
        self._is_played = False
        self._rows_left: int | None = None
        # Without a [Puzzle] section, a word in brackets is likelier a title or a forum's tag.
        self.is_foreign = False

    def opens_with(self, text: str) -> bool:
        if section := _SECTION.fullmatch(text):
            name = section[1].strip().lower()
            self._has_puzzle_section |= name == "puzzle"
            self._is_played, self._rows_left = name in _PLAYED, None
            self.is_foreign = self._has_puzzle_section and name not in (
                "puzzle",
                "solution",
                *_PLAYED,
            )
        return bool(section)

    def passes_over(self, text: str) -> bool:
        """Whether the line is a player's. That ends with its one grid, or at a caption."""
        if not self._is_played or is_divider(text):
            return self._is_played
        if self._rows_left == 0 or _WORD.search(text):
            self.end()
        elif self._rows_left:
            self._rows_left -= 1
        elif (width := len(drawn_cells(text))) <= _WIDEST_GRID or width in CELL_COUNTS:
            self._rows_left = width - 1 if 4 <= width <= _WIDEST_GRID else 0 if width > 4 else None
        return self._is_played

    def end(self) -> None:
        self._is_played = False
