"""Finds any two screens that differ at one version, or a screen that differs from the server."""

from collections.abc import Callable

from twisted_server.translation import gettext as _
from twisted_server.wire import messages, requests
from twisted_server.wire.replica import GameReplica, Replica

VERSIONS_KEPT = 5000

Grids = list[list[int]]


class SyncChecker:
    """Keeps the first grid reported for each version, and compares later reports with it.

    Comparing now and then would not do: under contention, a wrong cell is soon overwritten.
    """

    def __init__(self, report: Callable[[str], None]) -> None:
        self.checks = 0
        self.desyncs = 0
        self._report = report
        self._seen: dict[tuple[int, int | None, int], tuple[str, Grids]] = {}
        self._last_teams: tuple[str, list[messages.Team]] | None = None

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
                _("cell %(cell)d is %(ours)d against %(theirs)d")
                % {"cell": cell, "ours": ours, "theirs": theirs}
                for pair in zip(grids, known, strict=True)
                for cell, (ours, theirs) in enumerate(zip(*pair, strict=True))
                if ours != theirs
            )
            self.report_difference(
                match_id,
                version,
                _("%(one)s differs from %(other)s: %(cells)s")
                % {"one": who, "other": first, "cells": cells},
            )

    def compare_teams(self, who: str, game: GameReplica, told: messages.Teams) -> None:
        """Once all is quiet, every bot has the same teams, and its own team's bar fits its grid."""
        self._last_teams = first, known = self._last_teams or (who, told.teams)
        empty = sum(grid.count(0) for grid in game.grids)
        self.checks += 1
        if told.teams != known:
            how = _("%(one)s has other teams than %(other)s") % {"one": who, "other": first}
            self.report_difference(game.match_id, game.version, how)
        elif any(team.team == told.own and team.cells_left != empty for team in told.teams):
            how = _("the bar of %(bot)s's team does not fit its grid") % {"bot": who}
            self.report_difference(game.match_id, game.version, how)

    def report_difference(self, match_id: int, version: int, how: str) -> None:
        self.desyncs += 1
        self._report(
            _("match %(match)d, version %(version)d: %(difference)s")
            % {"match": match_id, "version": version, "difference": how}
        )


class CheckedReplica(Replica):
    """The replica that every bot uses, showing the checker each version that it reaches."""

    def __init__(self, name: str, checker: SyncChecker) -> None:
        super().__init__()
        self._name = name
        self._checker = checker
        # A game's first snapshot comes before the word of whose grid it is.
        self._awaiting_team: list[tuple[str, int, int, Grids]] = []
        self._team_by_match: dict[int, int] = {}

    def apply(self, message: messages.Message) -> None:
        game = self.game
        if game and isinstance(message, messages.Snapshot):
            if message.version < game.version:
                lost = _("the server is back at version %(version)d") % {"version": message.version}
                self._checker.report_difference(game.match_id, game.version, lost)
            self._show(_("the server"), game, message.version, message.grids)
        super().apply(message)
        if game and isinstance(message, messages.CellsChanged) and not game.stale:
            self._show(self._name, game, game.version, game.grids)
        if game and isinstance(message, messages.Teams) and message.own:
            self._join_team(game, message.own)

    def confirm(self, move: requests.Move, ack: messages.Ack) -> None:
        super().confirm(move, ack)
        if self.game and self.game.has_private_grids:
            self._show(self._name, self.game, self.game.version, self.game.grids)

    def _join_team(self, game: GameReplica, team: int) -> None:
        if self._team_by_match.get(game.match_id, team) != team:
            moved = _("%(bot)s has changed teams") % {"bot": self._name}
            self._checker.report_difference(game.match_id, game.version, moved)
        self._team_by_match = {game.match_id: team}
        awaiting, self._awaiting_team = self._awaiting_team, []
        for who, match_id, version, grids in awaiting:
            if match_id == game.match_id:
                self._checker.compare(who, match_id, team, version, grids)

    def _show(self, who: str, game: GameReplica, version: int, grids: Grids) -> None:
        """A grid's owner is a player, a team, or None if everyone shares it."""
        owner = self.player_id if game.has_private_grids else self._team_by_match.get(game.match_id)
        if owner is None and self.room and self.room.mode == "teams":
            copies = [grid.copy() for grid in grids]
            self._awaiting_team.append((who, game.match_id, version, copies))
        else:
            self._checker.compare(who, game.match_id, owner, version, grids)
