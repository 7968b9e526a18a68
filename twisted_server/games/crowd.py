"""Who is told of whom, in a room where telling everyone of everyone would cost too much."""

from collections.abc import Collection, Iterable, Iterator
from heapq import nsmallest

from twisted_server.games.state import RoomState

WHOLE_LISTS = 200  # up to this many members, a room is no crowd
WHOLE_SCORES = 500
LEADERS = 50
SURE_LEADERS = 10  # these are the best. The others were, and stay so that the list is calm
REVIEW_MS = 250


class Crowd:
    """News of a player goes to everyone who may have that player on their list."""

    def __init__(self, state: RoomState, founders: Iterable[int] = ()) -> None:
        self._state = state
        self._founders = set(founders)  # the members when the room last had whole lists
        self.witnesses = self._founders.intersection(state.connected())  # they still hold one
        self._leaders: list[int] = []
        self._famous: set[int] = set()  # all who have been in front, and so may be on any list
        self.front: list[int] = []  # whom everyone connected knows
        self.review()

    def review(self) -> list[int]:
        """Bring the front up to date, and return those who are new to it."""
        state, merit = self._state, self._merit
        leaders = sorted((each for each in self._leaders if each in state.members), key=merit)
        others = nsmallest(LEADERS, state.members.keys() - leaders, key=lambda p: (merit(p), p))
        vacant = LEADERS - len(leaders)
        leaders = sorted(leaders + others[:vacant], key=merit)
        bar = merit(leaders[:SURE_LEADERS][-1])
        leaders += (each for each in others[vacant:][:SURE_LEADERS] if merit(each) < bar)
        self._leaders = sorted(leaders, key=merit)[:LEADERS]

        turn = state.match.turn if state.match else None
        in_office = [state.master_id, turn.player_id if turn else None]
        before, self.front = set(self.front), self._leaders.copy()
        self.front += {each for each in in_office if each in state.members} - {None, *self.front}
        self._famous.update(self.front)
        return [each for each in self.front if each not in before]

    def list_for(self, player_id: int) -> list[int]:
        return self.front if player_id in self.front else [*self.front, player_id]

    def is_known(self, player_id: int) -> bool:
        """To anyone else."""
        return player_id in self._famous or player_id in self._founders

    def audiences(self, player_ids: Collection[int]) -> Iterator[tuple[list[int], list[int]]]:
        """Pairs of an audience and the players that it may know. Each knows themselves."""
        if famous := [each for each in player_ids if each in self._famous]:
            yield self._state.connected(), famous
        others = [each for each in player_ids if each not in self._famous]
        if founders := [each for each in others if each in self._founders]:
            yield list(self.witnesses), founders
        for each in others:
            if each not in self.witnesses and self._state.is_connected(each):
                yield [each], [each]

    def note_leaving(self, player_id: int) -> None:
        self.witnesses.discard(player_id)
        if player_id not in self._state.members:
            self._founders.discard(player_id)
            self._famous.discard(player_id)
            self.front = [each for each in self.front if each != player_id]

    def _merit(self, player_id: int) -> tuple[int, int]:
        """Lower is better."""
        if self._state.members[player_id].seat is None:
            return 2, 0
        match = self._state.match
        entrant = match.entrants.get(player_id) if match else None
        if entrant is None:
            return 1, 0
        return (1, -entrant.filled) if entrant.time_ms is None else (0, entrant.time_ms)
