"""The difficulties that each kind of puzzle has, so that the browser offers no other."""

import json

from twisted_server.puzzles.generator import REACHABLE


def render() -> str:
    lines = [
        "// Generated from twisted_server/puzzles by `make generate`. Do not edit.",
        "",
        "/** @type {Record<Wire.Kind, Wire.Difficulty[]>} */",
        "export const DIFFICULTIES_OF = {",
        *(f"  {json.dumps(kind)}: {json.dumps(each)}," for kind, each in REACHABLE.items()),
    ]
    return "\n".join([*lines, "};", ""])
