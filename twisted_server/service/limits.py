"""What clients may ask of the server. Each is set by `SUDOKU_` and its name in capitals."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any


class BadLimit(Exception):
    pass


@dataclass(frozen=True)
class Limits:
    message_bytes: int = 16 * 1024
    unsent_bytes: int = 1024 * 1024
    login_timeout_s: float = 30.0
    keep_alive_interval_s: float = 5.0
    keep_alive_timeout_s: float = 10.0
    bots_per_room: int = 8
    bots: int = 200
    invitation_s: float = 24 * 3600.0
    device_link_s: float = 600.0

    @classmethod
    def from_environment(cls, environment: Mapping[str, str]) -> "Limits":
        chosen: dict[str, Any] = {}
        for limit in fields(cls):
            variable = f"SUDOKU_{limit.name.upper()}"
            if not (text := environment.get(variable)):
                continue
            number_type = int if limit.type is int else float
            try:
                chosen[limit.name] = number_type(text)
                if not 0 < chosen[limit.name] < math.inf:
                    raise ValueError
            except ValueError:
                number = "a whole number" if number_type is int else "a number"
                raise BadLimit(f"{variable} must be {number} above 0, not {text!r}.") from None
        return cls(**chosen)
