"""The report of `sudoku-bots load`, arranged for a page."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from adminsite.common.labels import grouped

_TIMES = {
    "ack": gettext_lazy("Answered"),
    "seen": gettext_lazy("Seen by another player"),
    "late": gettext_lazy("Sent late by"),
}
_COLUMNS = ("p50", "p90", "p99", "max")


def figures(report: dict[str, Any]) -> dict[str, Any]:
    totals = {"ack": report["acked"], "seen": report["seen"]}
    charted = [name for name, total in totals.items() if total]
    return {
        "counts": [
            (_("Moves"), grouped(report["moves"])),
            (_("Answered a second"), grouped(report["acked_per_s"])),
            (_("Lost"), grouped(report["lost"])),
            (_("Errors"), grouped(report["errors"])),
            (
                _("The generator's busiest process"),
                _("{percent} of a core").format(percent=f"{report['generator_cpu']:.0%}"),
            ),
        ],
        "times": [
            (title, [grouped(report[f"{name}_{column}_ms"]) for column in _COLUMNS])
            for name, title in _TIMES.items()
            if report[f"{name}_max_ms"] is not None
        ],
        "charted": [_TIMES[name] for name in charted],
        "bands": [
            (grouped(band["up_to_ms"]), [100 * band[name] / totals[name] for name in charted])
            for band in report["bands"]
        ],
    }
