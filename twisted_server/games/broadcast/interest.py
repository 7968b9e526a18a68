"""Who is told of whom, in a room so large that telling everyone of everyone would cost too much.

There, a client's list of players holds only itself and the *featured* players: the leaders, the
master and whoever has the turn. The protocol never takes a player off a list while they are in
the room. So news of a player must still go to every client that was once told of them.
"""

from collections.abc import Collection, Iterable, Iterator
from heapq import nsmallest

from twisted_server.games import standings
from twisted_server.games.state import RoomState

WHOLE_LISTS = 200  # up to this many members, every client is told of all of them
WHOLE_SCORES = 500  # and up to this many, of all their scores
LEADERS = 50
# Only these are sure to be the best. The other leaders stay on, so that lists seldom change.
SURE_LEADERS = 10
REVIEW_MS = 250


class InterestManager:
    def __init__(self, state: RoomState, early_members: Iterable[int] = ()) -> None:
        """`early_members` were there before the room grew large, and so know of each other."""
        self._state = state
        self._early_members = set(early_members)
        # Those of them who have stayed connected, and so still have that whole list.
        self.whole_list_holders = self._early_members.intersection(state.connected())
        self._leaders: list[int] = []
        self._shown_times: Collection[int] | None = None  # None unless ranks are hidden
        self._ever_featured: set[int] = set()
        self.featured: list[int] = []
        self.review()

    def review(self) -> list[int]:
        """Choose the featured players afresh, and return those who are new among them."""
        state, self._shown_times = self._state, None
        if state.match and (ranks := state.match.settings.ranks) != "all":
            times = enumerate(standings.finishing_times(state), start=1)
            self._shown_times = [time for rank, time in times if standings.is_shown(rank, ranks)]
        self._leaders = self._choose_leaders()
        turn = state.match.turn if state.match else None
        roles = [state.master_id, turn.player_id if turn else None]
        before, self.featured = set(self.featured), self._leaders.copy()
        self.featured += {each for each in roles if each in state.members} - {None, *self.featured}
        self._ever_featured.update(self.featured)
        return [each for each in self.featured if each not in before]

    def list_for(self, player_id: int) -> list[int]:
        return self.featured if player_id in self.featured else [*self.featured, player_id]

    def is_known_to_others(self, player_id: int) -> bool:
        return player_id in self._ever_featured or player_id in self._early_members

    def audiences(self, player_ids: Collection[int]) -> Iterator[tuple[list[int], list[int]]]:
        """Split news of these players into pairs: some clients, and the players they may list."""
        if featured := [each for each in player_ids if each in self._ever_featured]:
            yield self._state.connected(), featured
        others = [each for each in player_ids if each not in self._ever_featured]
        if early := [each for each in others if each in self._early_members]:
            yield list(self.whole_list_holders), early
        for each in others:
            if each not in self.whole_list_holders and self._state.is_connected(each):
                yield [each], [each]

    def note_leaving(self, player_id: int) -> None:
        self.whole_list_holders.discard(player_id)
        if player_id not in self._state.members:
            self._early_members.discard(player_id)
            self._ever_featured.discard(player_id)
            self.featured = [each for each in self.featured if each != player_id]

    def _choose_leaders(self) -> list[int]:
        """Fill vacant places, and let in only those who would be among the sure leaders."""
        members, rank_key = self._state.members, self._rank_key
        leaders = sorted((each for each in self._leaders if each in members), key=rank_key)
        others = nsmallest(LEADERS, members.keys() - leaders, key=lambda p: (rank_key(p), p))
        vacant = LEADERS - len(leaders)
        leaders = sorted(leaders + others[:vacant], key=rank_key)
        to_beat = rank_key(leaders[:SURE_LEADERS][-1])
        leaders += (each for each in others[vacant:][:SURE_LEADERS] if rank_key(each) < to_beat)
        return sorted(leaders, key=rank_key)[:LEADERS]

    def _rank_key(self, player_id: int) -> tuple[int, float]:
        """Finishers come first by time, then players by progress, and spectators last."""
        if self._state.members[player_id].seat is None:
            return 2, 0
        match = self._state.match
        entrant = match.entrants.get(player_id) if match else None
        if match is None or entrant is None:
            return 1, 0
        if self._shown_times is not None and entrant.time_ms not in self._shown_times:
            return 1, 0  # to be listed would give them away
        if entrant.time_ms is not None:
            return 0, entrant.time_ms
        return 1, -entrant.filled / (match.cells_dealt_to(player_id) if match.deal.levels else 1)
