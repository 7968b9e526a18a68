"""A room's settings, with their defaults and bounds."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from twisted_server.puzzles.puzzle import Difficulty, Kind
from twisted_server.wire.errors import Refusal, explain

Mode = Literal["race", "coop", "turns", "freeform", "solo"]
Feedback = Literal["instant", "none"]
EndOn = Literal["first", "all"]
Shadows = Literal["off", "filled", "digits"]

MAIN_ROOM = "main"
ROOM_CODE = r"[A-Za-z0-9-]{1,24}"
MOST_SEATS = 2000


class Settings(Struct, frozen=True):
    kind: Kind = "9x9"
    difficulty: Difficulty = "easy"
    sudokus: Annotated[int, Meta(ge=1, le=10)] = 1
    duration_s: Annotated[int, Meta(ge=1, le=86_400)] | None = 600
    countdown_s: Annotated[int, Meta(ge=0, le=60)] = 3
    seats: Annotated[int, Meta(ge=1, le=MOST_SEATS)] = 64
    late_join: bool = True
    feedback: Feedback = "instant"
    penalty_s: Annotated[int, Meta(ge=0, le=60)] = 5
    end_on: EndOn = "first"
    shadows: Shadows = "filled"
    turn_s: Annotated[int, Meta(ge=1, le=600)] = 30
    width: Annotated[int, Meta(ge=1, le=32)] = 10
    height: Annotated[int, Meta(ge=1, le=32)] = 10
    public: bool = False


_DEFAULTS: dict[Mode, dict[str, Any]] = {
    "turns": {"seats": 4},
    "solo": {"duration_s": None, "countdown_s": 0, "penalty_s": 0},
}
_FIXED: dict[Mode, dict[str, Any]] = {
    "turns": {"feedback": "instant"},
    "solo": {"seats": 1, "public": False, "late_join": True},
}


def settings_for(mode: Mode, chosen: Mapping[str, Any]) -> Settings:
    """Check what was chosen, and fill in the rest."""
    try:
        settings = msgspec.convert({**_DEFAULTS.get(mode, {}), **chosen}, Settings)
        return replace(settings, **_FIXED.get(mode, {}))
    except msgspec.ValidationError as error:
        raise Refusal("bad_message", f"Bad setting. {explain(error)}.") from None
