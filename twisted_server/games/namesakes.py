"""Numbers that tell apart the players of a room whose names look the same."""

from itertools import count

from twisted_server.games.context import RoomContext
from twisted_server.wire.names import lookalike_key, shown_name


class Namesakes:
    """Keeps an index of the shown names, so that an entry need not compare them all."""

    def __init__(self, context: RoomContext) -> None:
        self._names = context.names
        self._state = context.state
        self._claimed_by = self._index()  # a claim may be out of date, so each is checked

    def number_for(self, player_id: int, name: str) -> int:
        """The same as before, if that still sets the name apart from all others here."""
        if len(self._claimed_by) > 2 * len(self._names) + 100:
            self._claimed_by = self._index()
        number = self._number_of(player_id) or 1
        if not self._is_free(name, number, player_id):
            number = next(n for n in count(1) if self._is_free(name, n, player_id))
        self._claimed_by[lookalike_key(shown_name(name, number))] = player_id
        return number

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
        return lookalike_key(shown_name(self._names[player_id], number)) if number else None

    def _index(self) -> dict[str, int]:
        keys = {player_id: self._key_of(player_id) for player_id in self._state.player_ids()}
        return {key: player_id for player_id, key in keys.items() if key}
