"""What the starter bank holds and what each variant needs, so that the browser offers no other."""

import json

from twisted_server.puzzles.grades import stocked
from twisted_server.puzzles.puzzle import KINDS
from twisted_server.puzzles.variants import RULE_TYPES_OF, VARIANTS


def render() -> str:
    lines = [
        "// Generated from twisted_server/puzzles by `make generate`. Do not edit.",
        "",
        "/** @type {Record<Wire.Variant, Partial<Record<Wire.Kind, Wire.Difficulty[]>>>} */",
        "export const DIFFICULTIES_OF = {",
    ]
    for variant in VARIANTS:
        grades = {kind: stocked(kind, variant) for kind in KINDS}
        rows = (_entry(kind, each, "    ") for kind, each in grades.items() if each)
        lines += [f"  {json.dumps(variant)}: {{", *rows, "  },"]
    lines += [
        "};",
        "",
        '/** @type {Record<Exclude<Wire.Variant, "any">, Wire.RuleType[]>} */',
        "export const RULE_TYPES_OF = {",
        *(_entry(variant, types, "  ") for variant, types in RULE_TYPES_OF.items()),
    ]
    return "\n".join([*lines, "};", ""])


def _entry(key: str, value: object, indent: str) -> str:
    return f"{indent}{json.dumps(key)}: {json.dumps(value)},"
