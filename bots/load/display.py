"""A run, for a person at a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import ceil
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from bots.load.report import PERCENTILES
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop

_BAR_WIDTH = 22
_COUNTS = ("moves", "acked", "acked_per_s", "lost", "errors")
_TIMES = {
    "ack": gettext_noop("Acknowledged"),
    "seen": gettext_noop("Seen by another"),
    "late": gettext_noop("Sent late by"),
}


@contextmanager
def progress_bar() -> Iterator[Callable[[float, str], None] | None]:
    """Yields a function that takes the share done and a text, or None if there is no terminal."""
    console = Console(stderr=True)
    if not console.is_terminal:
        yield None
        return
    columns = BarColumn(bar_width=12), TextColumn("{task.description}")
    with Progress(
        *columns, console=console, transient=True, auto_refresh=False, redirect_stdout=False
    ) as progress:
        task = progress.add_task(_("Starting"), total=1)
        yield lambda share, text: progress.update(
            task, completed=share, description=text, refresh=True
        )


def describe(report: dict[str, Any]) -> str:
    moves = _(
        "In %(seconds)g s: moves %(moves)s, acknowledged %(acked)s (%(acked_per_s)s a second), "
        "lost %(lost)s, errors %(errors)s."
    )
    generator = _("The generator: processes %(processes)d, the busiest at %(share)s of a core.")
    figures = {
        **report,
        **{name: f"{report[name]:,.0f}" for name in _COUNTS},
        "share": f"{report['generator_cpu']:.0%}",
    }
    counts = f"{moves % figures}\n{generator % figures}"
    parts = [counts, _table(report), _chart(report)] if report["acked"] else [counts]
    return "\n\n".join([*parts, report["verdict"]])


def _table(report: dict[str, Any]) -> str:
    labels = [*(f"p{each}" for each in PERCENTILES), "max"]
    lines = [_("ms after due").ljust(16) + "".join(f"{label:>10}" for label in labels)]
    for name, title in _TIMES.items():
        times = [report[f"{name}_{label}_ms"] for label in labels]
        if None not in times:
            lines.append(f"{_(title):<16}" + "".join(f"{ms:>10,.1f}" for ms in times))
    return "\n".join(lines)


def _chart(report: dict[str, Any]) -> str:
    totals = {"ack": report["acked"], "seen": report["seen"]}
    names = [name for name, total in totals.items() if total]
    lines = [
        _("up to").rjust(9)
        + "  "
        + "".join(f"{_(_TIMES[name]):<{_BAR_WIDTH + 9}}" for name in names)
    ]
    for band in report["bands"]:
        bars = (_bar(band[name] / totals[name]) for name in names)
        lines.append(f"{band['up_to_ms']:>6,} ms  " + "".join(bars))
    return "\n".join(line.rstrip() for line in lines)


def _bar(share: float) -> str:
    text = f"{'#' * ceil(share * _BAR_WIDTH)} {share:.1%}" if share else ""
    return f"{text:<{_BAR_WIDTH + 9}}"
