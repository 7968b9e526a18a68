"""Whether text that no reader took looks like a puzzle. It knows no format."""

import re
from math import isqrt

from twisted_server.puzzles.formats.reading.cells import CELL_COUNTS

_FEWEST_CELLS = 60  # in one stretch; tables of figures seldom reach that
_FEWEST_CLUES = 17  # over several lines
_FEWEST_ROWS = 6

_NOT_CELLS = re.compile(r"(?<![\w.])\d+\.\d+(?![\w.])|data:\S+|\b[0-9]{4}-\d\d-\d\d\b")
_DATE = re.compile(r"\b(?:\d{4}([-/.])\d\d\1\d\d|\d\d?([-/.])\d\d?\2\d{4})\b")
_EMPTY = re.compile(r"\b(?:null|none|nan)\b", re.IGNORECASE)
_STRETCH = re.compile(r"(?:[\W\d_xX]|(?<![A-Za-z]{2})[EO](?![a-z]))+")
_CELL = re.compile(r"[\d.*_?xXEO-]")
_CODE = re.compile(r"[A-Za-z0-9+/=%_<>^.]{70,}")
_LETTER_THEN_DIGIT = re.compile(r"[G-Zg-z][\d<^]|[A-P]\.")
_ROW = re.compile(r"[\W\d_xX]+")
_CELL_LIST = re.compile(r"\W*+(?:\w++[ :=]++)??(?:R\d\d?C\d\d?\W*+){2,}\d*+\W*", re.IGNORECASE)
_CLUES = frozenset("123456789")


def resembles_puzzle(text: str) -> bool:
    """A long stretch of digits and blanks, a long code, or a list of cells."""
    if _CELL_LIST.fullmatch(text):
        return True
    if len(text) < _FEWEST_CELLS:
        return False
    text = _EMPTY.sub(".", _NOT_CELLS.sub("#", text))
    for stretch in _STRETCH.findall(text):
        cells = _CELL.findall(stretch)
        clues = [cell for cell in cells if cell in _CLUES]
        is_varied = len(set(clues)) >= 4 and len(clues) >= 12
        if len(cells) >= _FEWEST_CELLS and is_varied and not _is_solution(len(cells), len(clues)):
            return True
    return any(len(_LETTER_THEN_DIGIT.findall(code)) >= 5 for code in _CODE.findall(text))


class LooseRows:
    """Lines of digits and blanks that follow one another, and that were not read as a grid."""

    def __init__(self) -> None:
        self.first_line = self._last_line = 0
        self._rows = self._cells = self._clues = 0
        self._digits: set[str] = set()

    def goes_on_with(self, line: int, text: str) -> bool:
        return bool(_ROW.fullmatch(text)) and (not self._rows or line - self._last_line <= 3)

    def add(self, line: int, text: str) -> None:
        cells = _CELL.findall(_DATE.sub("", text)) if _ROW.fullmatch(text) else []
        clues = [cell for cell in cells if cell in _CLUES]
        if clues or set(cells) & {".", "0"}:
            self.first_line, self._last_line = self.first_line or line, line
            self._rows += 1
            self._cells += len(cells)
            self._clues += len(clues)
            self._digits.update(clues)

    @property
    def resemble_puzzle(self) -> bool:
        is_square = self._rows >= 4 and self._cells == self._rows**2
        is_large = self._rows >= _FEWEST_ROWS and self._clues >= _FEWEST_CLUES
        is_varied = len(self._digits) >= 3
        return (is_square or is_large) and is_varied and not _is_solution(self._cells, self._clues)


def _is_solution(cells: int, clues: int) -> bool:
    return cells == clues and cells in CELL_COUNTS and isqrt(cells) <= 9
