"""Finds any two screens that differ at one version, or a screen that differs from the server."""

from collections.abc import Callable

from twisted_server.wire import messages, requests
from twisted_server.wire.replica import GameReplica, Replica

VERSIONS_KEPT = 5000

Grids = list[list[int]]


class Ledger:
    """Holds each version's grid as the first to report it had it.

    Comparing now and then would not do: under contention, a wrong cell is soon overwritten.
    """

    def __init__(self, report: Callable[[str], None]) -> None:
        self.checks = 0
        self.desyncs = 0
        self._report = report
        self._seen: dict[tuple[int, int | None, int], tuple[str, Grids]] = {}

    def compare(
        self, who: str, match_id: int, owner: int | None, version: int, grids: Grids
    ) -> None:
        key = (match_id, owner, version)
        if key not in self._seen:
            self._seen[key] = (who, [grid.copy() for grid in grids])
            if len(self._seen) > VERSIONS_KEPT:
                del self._seen[next(iter(self._seen))]
            return
        self.checks += 1
        first, known = self._seen[key]
        if grids != known:
            cells = ", ".join(
                f"cell {cell} is {ours} against {theirs}"
                for pair in zip(grids, known, strict=True)
                for cell, (ours, theirs) in enumerate(zip(*pair, strict=True))
                if ours != theirs
            )
            self.differ(match_id, version, f"{who} differs from {first}: {cells}")

    def differ(self, match_id: int, version: int, how: str) -> None:
        self.desyncs += 1
        self._report(f"match {match_id}, version {version}: {how}")


class AuditedReplica(Replica):
    """The replica that every bot uses, showing the ledger each version that it reaches."""

    def __init__(self, name: str, ledger: Ledger) -> None:
        super().__init__()
        self._name = name
        self._ledger = ledger

    def apply(self, message: messages.Message) -> None:
        game = self.game
        if game and isinstance(message, messages.Snapshot):
            if message.version < game.version:
                lost = f"the server is back at version {message.version}"
                self._ledger.differ(game.match_id, game.version, lost)
            self._show("the server", game, message.version, message.grids)
        super().apply(message)
        if game and isinstance(message, messages.CellsChanged) and not game.stale:
            self._show(self._name, game, game.version, game.grids)

    def confirm(self, move: requests.Move, ack: messages.Ack) -> None:
        super().confirm(move, ack)
        if self.game and self._owner is not None:
            self._show(self._name, self.game, self.game.version, self.game.grids)

    @property
    def _owner(self) -> int | None:
        return self.player_id if self.room and self.room.mode == "race" else None

    def _show(self, who: str, game: GameReplica, version: int, grids: Grids) -> None:
        self._ledger.compare(who, game.match_id, self._owner, version, grids)
