"""Pencil marks. They are journalled and sent once a tick, however fast they change."""

from twisted_server.games import events, moves
from twisted_server.games.state import EVERYONE, Match
from twisted_server.games.table import Table
from twisted_server.wire import messages, requests
from twisted_server.wire.errors import Refusal


class Notebook:
    def __init__(self, table: Table, shared: bool) -> None:
        self._table = table
        self._shared = shared
        self._unsaved: dict[int, dict[tuple[int, int], tuple[int, ...]]] = {}  # by owner

    def change(self, match: Match, player_id: int, note: requests.Note) -> None:
        """Digits are added and removed, not set, so that two people's marks do not collide."""
        moves.check_cells(match, note.sudoku, ((note.cell, 0),), "digit")
        size = match.deal.puzzles[note.sudoku].puzzle.size
        if not all(1 <= digit <= size for digit in note.add + note.remove):
            raise Refusal("bad_message", f"A note is a digit from 1 to {size}.")
        moves.check_not_given(match, note.sudoku, note.cell)
        owner = EVERYONE if self._shared else player_id
        saved = match.notes[owner][note.sudoku].get(note.cell, ()) if owner in match.notes else ()
        unsaved = self._unsaved.setdefault(owner, {})
        digits = {*unsaved.get((note.sudoku, note.cell), saved), *note.add} - {*note.remove}
        unsaved[note.sudoku, note.cell] = tuple(sorted(digits))

    def commit(self, now: int) -> None:
        while self._unsaved:
            owner, unsaved = self._unsaved.popitem()
            notes = tuple((sudoku, cell, digits) for (sudoku, cell), digits in unsaved.items())
            self._table.record(events.Noted(now, owner, notes))
            message = messages.Notes([messages.CellNotes(s, c, list(d)) for s, c, d in notes])
            if owner == EVERYONE:
                self._table.announce(message)
            elif self._table.state.is_connected(owner):
                self._table.tell(owner, message)
