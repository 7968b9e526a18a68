"""The names that a room shows. Its rules are given only those, so no message can hold another."""

import re
from collections.abc import Collection

from msgspec.structs import replace

from twisted_server.wire import messages
from twisted_server.wire.nicknames import Naming

_NAMESAKE_NUMBER = re.compile(r" \(\d+\)$")


class ShownNames:
    def __init__(self, naming: Naming, own_names: dict[int, str]) -> None:
        self.naming = naming
        self._own_names = dict(own_names)

    def note(self, player_id: int, own_name: str) -> None:
        self._own_names[player_id] = own_name

    def keep_only(self, player_ids: Collection[int]) -> None:
        self._own_names = {each: self._own_names[each] for each in player_ids}

    def of(self, player_id: int) -> str:
        return self.naming.shown(player_id, self._own_names[player_id])

    def is_hidden(self, player_id: int) -> bool:
        return self.of(player_id) != self._own_names[player_id]

    def notice_for(self, player_id: int) -> messages.RoomName:
        awaits_approval = self.naming.awaits_approval(player_id, self._own_names[player_id])
        return messages.RoomName(self.of(player_id), awaits_approval)

    def in_agenda(self, agenda: messages.Agenda) -> messages.Agenda:
        if agenda.tournament is None or not self.naming.hides_names:
            return agenda
        lines = list(map(self._in_line, agenda.tournament.standings))
        return replace(agenda, tournament=replace(agenda.tournament, standings=lines))

    def _in_line(self, line: messages.OverallStanding) -> messages.OverallStanding:
        if self.naming.verdict(line.player_id, _NAMESAKE_NUMBER.sub("", line.name)):
            return line
        return replace(line, name=self.naming.shown(line.player_id, line.name))
