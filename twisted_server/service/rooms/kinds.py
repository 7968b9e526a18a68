"""A client says at its login which kinds of puzzle it can show, and is never dealt another."""

from collections.abc import Collection

from twisted_server.games.mode import Mode
from twisted_server.games.settings import Settings
from twisted_server.translation import gettext as _
from twisted_server.wire.errors import Refusal


def check_kind(mode: Mode, settings: Settings, kinds: Collection[str]) -> None:
    if mode.has_puzzles and settings.kind not in kinds:
        problem = _("This room plays %(kind)s, which your client cannot show.")
        raise Refusal("unsupported_kind", problem % {"kind": settings.kind})
