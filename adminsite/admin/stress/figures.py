"""The report of `sudoku-bots load`, arranged for a page."""

from typing import Any

_TIMES = {"ack": "Answered", "seen": "Seen by another player", "late": "Sent late by"}
_COLUMNS = ("p50", "p90", "p99", "max")


def figures(report: dict[str, Any]) -> dict[str, Any]:
    totals = {"ack": report["acked"], "seen": report["seen"]}
    charted = [name for name, total in totals.items() if total]
    return {
        "counts": [
            ("Moves", f"{report['moves']:,}"),
            ("Answered a second", f"{report['acked_per_s']:,.0f}"),
            ("Lost", f"{report['lost']:,}"),
            ("Errors", f"{report['errors']:,}"),
            ("The generator's busiest process", f"{report['generator_cpu']:.0%} of a core"),
        ],
        "times": [
            (title, [f"{report[f'{name}_{column}_ms']:,.0f}" for column in _COLUMNS])
            for name, title in _TIMES.items()
            if report[f"{name}_max_ms"] is not None
        ],
        "charted": [_TIMES[name] for name in charted],
        "bands": [
            (f"{band['up_to_ms']:,}", [100 * band[name] / totals[name] for name in charted])
            for band in report["bands"]
        ],
    }
