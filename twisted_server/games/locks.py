"""Who holds which cells of a shared grid.

Locks are not journalled. A restart ends every connection, and that would release them anyway.
"""

from collections.abc import Collection
from typing import NamedTuple

from twisted_server.translation import gettext as _
from twisted_server.wire.errors import Refusal

HOLD_MS = 2000

Place = tuple[int, int]  # sudoku and cell


class Hold(NamedTuple):
    player_id: int
    until: int


class Locks:
    def __init__(self) -> None:
        self.holds: dict[Place, Hold] = {}  # in the order taken, so the first runs out first
        self._places_of: dict[int, set[Place]] = {}

    def check_free(self, player_id: int, places: Collection[Place]) -> None:
        for place in places:
            if (hold := self.holds.get(place)) and hold.player_id != player_id:
                problem = _("Another player holds cell %(cell)d.") % {"cell": place[1]}
                raise Refusal("locked", problem, hold.until)

    def check_held(self, player_id: int, places: Collection[Place]) -> None:
        for place in places:
            if place not in self._places_of.get(player_id, ()):
                problem = _("You do not hold cell %(cell)d. A lock lasts 2 s.") % {"cell": place[1]}
                raise Refusal("not_locked", problem)

    def take(self, player_id: int, places: Collection[Place], now: int) -> None:
        """All or none, in place of the player's last set. A cell held already is not renewed."""
        self.check_free(player_id, places)
        for place in self._places_of.get(player_id, set()).difference(places):
            del self.holds[place]
        for place in places:
            self.holds.setdefault(place, Hold(player_id, now + HOLD_MS))
        self._places_of[player_id] = set(places)

    def release(self, player_id: int) -> None:
        for place in self._places_of.pop(player_id, ()):
            del self.holds[place]

    def deadline(self) -> int | None:
        return next((hold.until for hold in self.holds.values()), None)

    def expire(self, now: int) -> None:
        """Release the oldest lock, whose `deadline` has come."""
        place = next(iter(self.holds))
        self._places_of[self.holds.pop(place).player_id].remove(place)
