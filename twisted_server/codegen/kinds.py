"""The difficulties that each kind of puzzle has, so that the browser offers no other."""

import json

from twisted_server.puzzles.grades import stocked
from twisted_server.puzzles.puzzle import KINDS


def render() -> str:
    lines = [
        "// Generated from twisted_server/puzzles by `make generate`. Do not edit.",
        "",
        "/** @type {Record<Wire.Kind, Wire.Difficulty[]>} */",
        "export const DIFFICULTIES_OF = {",
        *(f"  {json.dumps(kind)}: {json.dumps(stocked(kind))}," for kind in KINDS),
    ]
    return "\n".join([*lines, "};", ""])
