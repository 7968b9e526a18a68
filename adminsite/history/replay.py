"""The empty grids of a replay, and the script that `replay.js` plays on them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from adminsite.history.models import Standing
from adminsite.history.timeline import Timeline
from twisted_server.puzzles.outline import CELL, RuleLayers, cell_lines, rule_layers, walls
from twisted_server.puzzles.puzzle import SYMBOLS


class Outline(NamedTuple):
    lines: str
    walls: str
    rules: RuleLayers


class Replay(NamedTuple):
    outlines: list[Outline]
    script: dict[str, Any]


def replay(timeline: Timeline, standings: Iterable[Standing]) -> Replay:
    puzzles, settings = timeline.deal.puzzles, timeline.deal.settings
    outlines = [
        Outline(cell_lines(puzzle.size), walls(puzzle.regions), rule_layers(puzzle, SYMBOLS, rim=1))
        for puzzle in (graded.puzzle for graded in puzzles)
    ]
    movers = {step.player_id for step in timeline.steps}
    script = {
        "columns": puzzles[0].puzzle.size if puzzles else settings.width,
        "cellSize": CELL,
        "symbols": SYMBOLS if puzzles else None,
        "givens": [graded.puzzle.givens for graded in puzzles],
        "solutions": [graded.solution for graded in puzzles],
        "firstGrids": timeline.first_grids,
        "firstMs": timeline.first_ms,
        "steps": timeline.steps,
        "names": {
            each.player_id: _("{name} (bot)").format(name=each.shown_name)
            if each.player.bot
            else each.shown_name
            for each in standings
            if each.player_id in movers
        },
    }
    return Replay(outlines or [_plain_outline(settings.width, settings.height)], script)


def _plain_outline(columns: int, rows: int) -> Outline:
    width, height = columns * CELL, rows * CELL
    lines = [f"M{x} 0v{height}" for x in range(CELL, width, CELL)]
    lines += (f"M0 {y}h{width}" for y in range(CELL, height, CELL))
    no_rules = RuleLayers("", "", f"-1 -1 {width + 2} {height + 2}")
    return Outline("".join(lines), f"M0 0h{width}v{height}H0z", no_rules)
