"""Pencil marks. They are journalled and sent once a tick, however fast they change."""

from twisted_server.games import events, moves
from twisted_server.games.context import RoomContext
from twisted_server.games.state import Match, Side
from twisted_server.translation import gettext as _
from twisted_server.wire import messages, requests
from twisted_server.wire.errors import Refusal


class PencilMarks:
    def __init__(self, context: RoomContext) -> None:
        self._context = context
        self.unsaved: dict[Side, dict[tuple[int, int], tuple[int, ...]]] = {}

    def change(self, match: Match, side: Side, note: requests.Note) -> None:
        """Digits are added and removed, not set, so that two people's marks do not collide."""
        puzzles = match.puzzles_of(side)
        moves.check_cells(match, puzzles, note.sudoku, ((note.cell, 0),), "digit")
        size = puzzles[note.sudoku].puzzle.size
        if not all(1 <= digit <= size for digit in note.add + note.remove):
            raise Refusal(
                "bad_message", _("A note is a digit from 1 to %(size)d.") % {"size": size}
            )
        moves.check_not_given(puzzles, note.sudoku, note.cell)
        saved = match.notes[side][note.sudoku].get(note.cell, ()) if side in match.notes else ()
        unsaved = self.unsaved.setdefault(side, {})
        digits = {*unsaved.get((note.sudoku, note.cell), saved), *note.add} - {*note.remove}
        unsaved[note.sudoku, note.cell] = tuple(sorted(digits))

    def send_gathered(self, now: int) -> None:
        while self.unsaved:
            side, unsaved = self.unsaved.popitem()
            notes = tuple((sudoku, cell, digits) for (sudoku, cell), digits in unsaved.items())
            self._context.record(events.Noted(now, side, notes))
            message = messages.Notes([messages.CellNotes(s, c, list(d)) for s, c, d in notes])
            self._context.broadcast.announce_to(side, message)
