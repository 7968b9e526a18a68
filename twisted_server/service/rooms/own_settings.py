"""Checks on the settings that a player chooses, for a room or for an invitation."""

from twisted_server.games.mode import Mode
from twisted_server.games.needs import needs_of_settings
from twisted_server.games.settings import Settings
from twisted_server.puzzles.grades import stocked
from twisted_server.puzzles.puzzle import KINDS
from twisted_server.service.rooms.abilities import Abilities
from twisted_server.translation import gettext as _
from twisted_server.wire.errors import Refusal


def check_playable(mode: Mode, settings: Settings, abilities: Abilities) -> None:
    """Their own client must show the puzzles, and the starter bank must have some."""
    abilities.check(needs_of_settings(mode, settings))
    if mode.has_puzzles and not stocked(settings.kind, settings.variant):
        others = ", ".join(kind for kind in KINDS if stocked(kind, settings.variant))
        names = {"kind": settings.kind, "variant": settings.variant, "others": others}
        problem = _("The starter bank has no %(kind)s %(variant)s puzzles.") % names
        advice = _("It has that variant in %(others)s.") % names if others else ""
        raise Refusal("no_puzzles", f"{problem} {advice}".strip(), field="variant")
