"""JSON: a list of puzzles as we export it, or the same entries one after another."""

import json
import re
from collections.abc import Iterable, Iterator

from twisted_server.puzzles.formats.cells import OTHER_RULES, puzzle_from, unsupported_rules
from twisted_server.puzzles.formats.outcomes import Outcome, Rejected, attempt
from twisted_server.puzzles.formats.solo import GAME_ID, parse_game_id
from twisted_server.puzzles.puzzle import KINDS, InvalidPuzzle, Puzzle
from twisted_server.translation import gettext as _

# A bare list of one grid's rows is left to the text reader.
JSON_START = re.compile(
    r'^[ \t]*(\{\s*"|\[\s*(\{|"[^"\n]{17}|\[\s*\[|\[(\s*\d+\s*,){25}))', re.MULTILINE
)

_LONGEST_ENTRY = 2**16
_GIVENS_KEYS = ("givens", "puzzle", "grid", "board")
_BEFORE_JSON = re.compile(rf"(?s:.*?)(?={JSON_START.pattern})", re.MULTILINE)
# The list may be the value of a key, as in {"puzzles": [...]}.
_WRAPPER = re.compile(
    rf'\s*\{{(?:(?!"(?:{"|".join(_GIVENS_KEYS)})"\s*:)[^\[])*+(?=\[\s*[{{"])', re.IGNORECASE
)
_LIST_START = re.compile(r"\s*\[")
_LIST_END = re.compile(r"\]")
_BETWEEN_ENTRIES = re.compile(r"[\s,]+|(//|#|```).*")
_DECODER = json.JSONDecoder()


def read_json(chunks: Iterable[str]) -> Iterator[Outcome]:
    text = _Cursor(chunks)
    text.skip(_BEFORE_JSON)
    is_wrapped = text.skip(_WRAPPER)
    is_in_list = False
    while not text.is_at_end:
        if text.skip(_BETWEEN_ENTRIES):
            continue
        if text.skip(_LIST_END if is_in_list else _LIST_START):
            if is_in_list and is_wrapped:
                return
            is_in_list = not is_in_list
            continue
        line = text.line
        try:
            entry = text.take_value()
        except (ValueError, RecursionError):
            yield Rejected(line, _("the JSON is broken here, so the rest of the file was not read"))
            return
        yield attempt(line, _parse_entry, entry)
    if is_in_list:
        yield Rejected(text.line, _("the JSON list breaks off here; the file is incomplete"))


class _Cursor:
    """A place in a long text, of which it holds only enough for the next entry."""

    def __init__(self, chunks: Iterable[str]) -> None:
        self._chunks = iter(chunks)
        self._text = ""
        self._at = 0
        self.line = 1
        self._move_to(0)

    @property
    def is_at_end(self) -> bool:
        return self._at == len(self._text)

    def skip(self, pattern: re.Pattern[str]) -> bool:
        if found := pattern.match(self._text, self._at):
            self._move_to(found.end())
        return bool(found)

    def take_value(self) -> object:
        value, end = _DECODER.raw_decode(self._text, self._at)
        self._move_to(end)
        return value

    def _move_to(self, at: int) -> None:
        self.line += self._text.count("\n", self._at, at)
        self._at = at
        while len(self._text) - self._at < _LONGEST_ENTRY:
            if (chunk := next(self._chunks, None)) is None:
                break
            self._text, self._at = self._text[self._at :] + chunk, 0


def _parse_entry(entry: object) -> Puzzle:
    if not isinstance(entry, dict):
        entry = {"givens": entry}
    values = {key.strip().lower(): value for key, value in entry.items()}
    kind = str(values.get("kind") or "").strip().lower()
    if rules := OTHER_RULES.search(f"{kind} {values.get('variant')}"):
        raise unsupported_rules(rules[0].lower())
    givens = next((values[key] for key in _GIVENS_KEYS if key in values), None)
    if isinstance(givens, str) and (game_id := GAME_ID.fullmatch(givens)):
        return parse_game_id(game_id)
    regions = _symbols(values["regions"], "regions") if values.get("regions") else None
    puzzle = puzzle_from(_symbols(givens, "givens"), regions, jigsaw=kind == "jigsaw")
    if kind in KINDS and kind != puzzle.kind:
        raise InvalidPuzzle(
            _("its kind is %(stated)s, but its givens and regions make a %(actual)s")
            % {"stated": kind, "actual": puzzle.kind}
        )
    return puzzle


def _symbols(value: object, key: str) -> list[str]:
    """The cells of a string, a flat list, or a list of rows."""
    if isinstance(value, str):
        return list("".join(value.split()))
    if not isinstance(value, list):
        raise InvalidPuzzle(_('this entry has no list or string of "%(key)s"') % {"key": key})
    if all(isinstance(row, list | str) and len(row) == len(value) for row in value):
        value = [cell for row in value for cell in row]
    if any(isinstance(cell, list | dict) for cell in value):
        raise InvalidPuzzle(_('the rows of its "%(key)s" do not make a square') % {"key": key})
    return ["" if cell is None else str(cell).strip().removesuffix(".0") for cell in value]
