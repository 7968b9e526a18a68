"""Numbers that tell apart the players of a room whose names look the same."""

from collections import Counter
from itertools import count

from twisted_server.games.context import RoomContext
from twisted_server.wire.names import DELETED_NAME, lookalike_key, shown_name


class Namesakes:
    """Keeps an index of the shown names, so that an entry need not compare them all."""

    def __init__(self, context: RoomContext) -> None:
        self._names = context.names
        self._state = context.state
        self._claimed_by = self._index()  # a claim may be out of date, so each is checked

    def number_for(self, player_id: int, name: str) -> int:
        """The player keeps their number if it is still unique, or gets the lowest free one."""
        if len(self._claimed_by) > 2 * len(self._names) + 100:
            self._claimed_by = self._index()
        number = self._number_of(player_id) or 1
        if not self._is_free(name, number, player_id):
            number = next(n for n in count(1) if self._is_free(name, n, player_id))
        self._claimed_by[lookalike_key(shown_name(name, number))] = player_id
        return number

    def lowest_number(self, player_id: int, name: str) -> int:
        """For a new name, which must also stand apart in the kept results that list its player."""
        if name == DELETED_NAME:
            return 1
        beside = {
            self._key(each.player_id, each.namesake)
            for ending in self._state.endings
            if ending.placing_of(player_id)
            for each in ending.result.placings
            if each.player_id != player_id
        }
        for number in count(1):
            key = lookalike_key(shown_name(name, number))
            if key not in beside and self._is_free(name, number, player_id):
                break
        self._claimed_by[key] = player_id
        return number

    def misnumbered(self) -> list[int]:
        """Players with a number but no namesake, or who look like another on the same list."""
        state, names = self._state, self._names
        here = {each: n for each in state.player_ids() if (n := self._number_of(each))}
        placed = ({p.player_id: p.namesake for p in each.result.placings} for each in state.endings)
        bearers = Counter(lookalike_key(names[each]) for each in state.player_ids())
        found: dict[int, None] = {}
        for numbers in (here, *placed):
            first_with: dict[str, int] = {}
            for player_id, number in sorted(numbers.items()):
                is_needless = number > 1 and bearers[lookalike_key(names[player_id])] == 1
                first = first_with.setdefault(self._key(player_id, number), player_id)
                if is_needless or first != player_id:
                    found[player_id] = None
        return [each for each in found if names[each] != DELETED_NAME]

    def _is_free(self, name: str, number: int, player_id: int) -> bool:
        key = lookalike_key(shown_name(name, number))
        holder = self._claimed_by.get(key, player_id)
        return holder == player_id or self._key_of(holder) != key

    def _number_of(self, player_id: int) -> int | None:
        match = self._state.match
        here = self._state.members.get(player_id) or (match and match.entrants.get(player_id))
        return here.namesake if here else None

    def _key_of(self, player_id: int) -> str | None:
        number = self._number_of(player_id)
        return self._key(player_id, number) if number else None

    def _key(self, player_id: int, number: int) -> str:
        return lookalike_key(shown_name(self._names[player_id], number))

    def _index(self) -> dict[str, int]:
        """Of two who look alike, the lower id has the claim."""
        player_ids = sorted(self._state.player_ids(), reverse=True)
        keys = {player_id: self._key_of(player_id) for player_id in player_ids}
        return {key: player_id for player_id, key in keys.items() if key}
