"""How each player in a room is getting on at this moment."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from adminsite.common.alphabet import alphabetical
from adminsite.progress.games import Level
from twisted_server.games.state import Match, RoomState, empty_cells
from twisted_server.puzzles.puzzle import GradedPuzzle
from twisted_server.puzzles.variants import variant_of
from twisted_server.wire.names import shown_name

# How long one step may take before it is worth a look.
PATIENCE_S = {"easy": 60, "medium": 90, "hard": 120, "expert": 180, "extreme": 180}
MANY_WRONG_DIGITS, MANY_MISTAKES = 3, 4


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
    team: int | None
    is_out_of_time: bool = False  # while others have extra time
    idle_ms: int | None = None  # None unless they could move now
    trouble: str | None = None


class Pupil(NamedTuple):
    player_id: int
    name: str
    bot: bool
    connected: bool
    in_room: bool
    work: Work | None  # None between games, and for one who only watches


def pupils(state: RoomState, names: dict[int, str], now: int | None) -> list[Pupil]:
    """By team and name, so that nobody moves. `now` is None while the service is down."""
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


def _order(pupil: Pupil) -> tuple[bool, int, tuple[str, str], int]:
    team = pupil.work.team if pupil.work else None
    return pupil.work is None, team or 0, alphabetical(pupil.name), pupil.player_id


def _work(state: RoomState, player_id: int, now: int | None) -> Work:
    match = state.current
    entrant, puzzles = match.entrants[player_id], present_puzzles(match, player_id)
    authors = list(_authors_of_wrong_digits(match, player_id))
    dealt = empty_cells(tuple(puzzles.values()))
    right = dealt - match.board_of(player_id).cells_left - len(authors) if puzzles else 0
    work = Work(
        level=next(map(level_of, puzzles.values()), None),
        right=right,
        dealt=dealt,
        wrong=authors.count(player_id),
        mistakes=entrant.mistakes,
        hints=entrant.hints,
        further_solved=entrant.further_solved,
        time_ms=entrant.time_ms,
        team=-entrant.team or None,
    )
    is_done = bool(puzzles) and right == dealt
    if now is None or is_done or match.turn or not state.is_playing(player_id):
        return work
    played_ms, limit_ms = match.played_ms(now), match.limit_of(player_id)
    if limit_ms is not None and played_ms >= limit_ms:
        return work._replace(is_out_of_time=True)
    work = work._replace(idle_ms=max(0, played_ms - (entrant.moved_ms or 0)))
    if entrant.bot or not state.is_connected(player_id):
        return work
    return work._replace(trouble=_trouble(work, match, player_id, played_ms))


def _trouble(work: Work, match: Match, player_id: int, played_ms: int) -> str | None:
    if work.level is None:
        return None
    entrant, patience_ms = match.entrants[player_id], 1000 * PATIENCE_S[work.level.difficulty]
    if work.wrong and not match.board_of(player_id).cells_left:
        return _("Full, but not right")
    if work.wrong >= MANY_WRONG_DIGITS:
        text = ngettext("{count} wrong digit", "{count} wrong digits", work.wrong)
        return text.format(count=work.wrong)
    if (work.idle_ms or 0) >= patience_ms:
        return _("Seems stuck")
    if entrant.further or entrant.mistakes < MANY_MISTAKES:
        return None
    if 2 * entrant.mistakes > entrant.filled:
        return _("Seems to be guessing")
    return _("Seems stuck") if played_ms - entrant.filled_at[-1] >= patience_ms else None


def present_puzzles(match: Match, player_id: int) -> dict[int, GradedPuzzle]:
    """By their place on the player's board. A further puzzle takes over from all before it."""
    puzzles = list(enumerate(match.puzzles_of(player_id)))
    return dict(puzzles[-1:] if match.entrants[player_id].further else puzzles)


def level_of(graded: GradedPuzzle) -> Level:
    return Level(graded.difficulty, graded.puzzle.kind, variant_of(graded.puzzle))


def _authors_of_wrong_digits(match: Match, player_id: int) -> Iterator[int]:
    board = match.board_of(player_id)
    for sudoku, graded in present_puzzles(match, player_id).items():
        for cell, value in enumerate(board.grids[sudoku]):
            if value and value != graded.solution[cell]:
                yield board.authors[sudoku][cell] if board.authors else player_id
