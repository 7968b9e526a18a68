"""How each player in a room is getting on at this moment."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from adminsite.common.times import stopwatch
from adminsite.progress.games import Level
from twisted_server.games.state import Board, Entrant, Match, RoomState
from twisted_server.puzzles.puzzle import GradedPuzzle
from twisted_server.puzzles.variants import variant_of
from twisted_server.wire.names import shown_name

# How long one step may take before it is worth a look.
PATIENCE_S = {"easy": 60, "medium": 90, "hard": 120, "expert": 180, "extreme": 180}
MANY_WRONG_DIGITS = 3


class Work(NamedTuple):
    """Cells are those of the grid that they are on now, which may be their team's."""

    level: Level | None  # None in a game without puzzles
    right: int
    dealt: int
    wrong: int  # digits of their own that stand on the grid
    mistakes: int
    hints: int
    further_solved: int
    time_ms: int | None
    is_working: bool
    idle_ms: int | None  # None unless they could move now
    team: int | None
    trouble: str | None


class Pupil(NamedTuple):
    player_id: int
    name: str
    bot: bool
    connected: bool
    in_room: bool
    work: Work | None  # None between games, and for one who only watches


def pupils(state: RoomState, names: dict[int, str], now: int | None) -> list[Pupil]:
    """By team and name, so that nobody moves as the game goes on. `now` is None while no clock runs."""
    entrants = state.match.entrants if state.match else {}
    found = []
    for player_id in {*state.members, *entrants}:
        member = state.members.get(player_id)
        if member and member.projector:
            continue
        known = member or entrants[player_id]
        found.append(
            Pupil(
                player_id,
                shown_name(names[player_id], known.namesake),
                known.bot,
                state.is_connected(player_id),
                member is not None,
                _work(state, player_id, now) if player_id in entrants else None,
            )
        )
    return sorted(found, key=_order)


def _order(pupil: Pupil) -> tuple[bool, int, str, int]:
    team = pupil.work.team if pupil.work else None
    return pupil.work is None, team or 0, pupil.name.casefold(), pupil.player_id


def _work(state: RoomState, player_id: int, now: int | None) -> Work:
    match = state.current
    entrant, board = match.entrants[player_id], match.board_of(player_id)
    puzzles = match.puzzles_of(player_id)
    dealt = sum(each.puzzle.givens.count(0) for each in puzzles)
    wrong_by = list(_authors_of_wrong_digits(board, puzzles, player_id))
    right, wrong = dealt - board.cells_left - len(wrong_by), wrong_by.count(player_id)
    is_working = not puzzles or right < dealt
    may_move = is_working and state.is_playing(player_id) and not match.turn
    idle_ms = trouble = None
    if now is not None and may_move and not _is_out_of_time(match, player_id, now):
        idle_ms = match.played_ms(now) - entrant.moved_ms
        if puzzles and not entrant.bot:
            patience_ms = 1000 * max(PATIENCE_S[each.difficulty] for each in puzzles)
            trouble = _trouble(entrant, board, wrong, idle_ms, patience_ms)
    return Work(
        level=level_of(puzzles[0]) if puzzles else None,
        right=right if puzzles else 0,
        dealt=dealt,
        wrong=wrong,
        mistakes=entrant.mistakes,
        hints=entrant.hints,
        further_solved=entrant.further_solved,
        time_ms=entrant.time_ms,
        is_working=is_working,
        idle_ms=idle_ms,
        team=-entrant.team or None,
        trouble=trouble,
    )


def level_of(graded: GradedPuzzle) -> Level:
    return Level(graded.difficulty, graded.puzzle.kind, variant_of(graded.puzzle))


def _authors_of_wrong_digits(
    board: Board, puzzles: tuple[GradedPuzzle, ...], player_id: int
) -> Iterator[int]:
    for sudoku, graded in enumerate(puzzles):
        for cell, value in enumerate(board.grids[sudoku]):
            if value and value != graded.solution[cell]:
                yield board.authors[sudoku][cell] if board.authors else player_id
