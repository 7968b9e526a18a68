"""A kept result as it is shown now: with today's names, and the host's corrections."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from msgspec import UNSET

from twisted_server.games import standings
from twisted_server.games.broadcast import views
from twisted_server.games.broadcast.interest import LEADERS, WHOLE_LISTS
from twisted_server.games.state import Ending, Placing
from twisted_server.wire import messages
from twisted_server.wire.names import shown_name


class ShownResult:
    """Make one for each occasion, since it does not follow later changes."""

    def __init__(self, ending: Ending, names: Mapping[int, str], is_room_large: bool) -> None:
        self._ending = ending
        self._names = names
        self._match_id = ending.match_id
        self._placings = standings.without(ending.result.placings, ending.disqualified)
        self._disqualified = tuple(sorted(ending.disqualified))
        self.is_cut = is_room_large and len(self._placings) > WHOLE_LISTS
        self._total = len(self._placings) if self.is_cut else None
        self._progress = tuple(
            messages.Progress(each.player_id, each.points)
            for each in ending.result.progress
            if each.player_id not in ending.disqualified
        )

    def end_game(self, reader_id: int | None, is_late: bool = False) -> messages.EndGame:
        """`reader_id` may be None if the result is neither cut nor late."""
        result = self._ending.result
        return messages.EndGame(
            match_id=self._match_id,
            reason=result.reason,
            winner_id=self._ending.winner_id,
            standings=self._standings_for(reader_id),
            solutions=[dealt.solution for dealt in result.deal.puzzles],
            progress=self._progress,
            total=self._total,
            sudokus=views.sudokus(result.deal),
            last_seq=self._ending.last_seqs.get(reader_id) if is_late and reader_id else None,
            disqualified=self._disqualified,
        )

    def result_changed(self, reader_id: int | None) -> messages.ResultChanged:
        shown, winner_id = self._standings_for(reader_id), self._ending.winner_id
        return messages.ResultChanged(
            self._match_id, winner_id, shown, self._progress, self._total, self._disqualified
        )

    def page(self, offset: int, size: int) -> messages.Standings:
        page = self._named(self._placings[offset : offset + size])
        return messages.Standings(self._match_id, page, len(self._placings), offset)

    def _standings_for(self, reader_id: int | None) -> list[messages.Standing]:
        if not self.is_cut:
            return self._named(self._placings)
        own = self._followers.get(reader_id)
        return [*self._leaders, *self._named([own] if own else [])]

    @cached_property
    def _leaders(self) -> list[messages.Standing]:
        return self._named(self._placings[:LEADERS])

    @cached_property
    def _followers(self) -> dict[int | None, Placing]:
        return {each.player_id: each for each in self._placings[LEADERS:]}

    def _named(self, placings: Iterable[Placing]) -> list[messages.Standing]:
        return [
            messages.Standing(
                player_id=placing.player_id,
                name=shown_name(self._names[placing.player_id], placing.namesake),
                rank=placing.rank,
                cells_left=placing.cells_left,
                mistakes=placing.mistakes,
                time_ms=placing.time_ms,
                cells=UNSET if placing.cells is None else placing.cells,
                bot=placing.bot,
            )
            for placing in placings
        ]
