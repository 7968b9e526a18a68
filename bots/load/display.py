"""A run, for a person at a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import ceil
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from bots.load.report import PERCENTILES

_BAR_WIDTH = 22
_TIMES = {"ack": "Acknowledged", "seen": "Seen by another", "late": "Sent late by"}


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
        task = progress.add_task("Starting", total=1)
        yield lambda share, text: progress.update(
            task, completed=share, description=text, refresh=True
        )


def describe(report: dict[str, Any]) -> str:
    counts = (
        "In {seconds:g} s: moves {moves:,}, acknowledged {acked:,} ({acked_per_s:,.0f} a second), "
        "lost {lost:,}, errors {errors:,}.\n"
        "The generator: processes {processes}, the busiest at {generator_cpu:.0%} of a core."
    ).format(**report)
    parts = [counts, _table(report), _chart(report)] if report["acked"] else [counts]
    return "\n\n".join([*parts, report["verdict"]])


def _table(report: dict[str, Any]) -> str:
    labels = [*(f"p{each}" for each in PERCENTILES), "max"]
    lines = [f"{'ms after due':<16}" + "".join(f"{label:>10}" for label in labels)]
    for name, title in _TIMES.items():
        times = [report[f"{name}_{label}_ms"] for label in labels]
        if None not in times:
            lines.append(f"{title:<16}" + "".join(f"{ms:>10,.1f}" for ms in times))
    return "\n".join(lines)


def _chart(report: dict[str, Any]) -> str:
    totals = {"ack": report["acked"], "seen": report["seen"]}
    names = [name for name, total in totals.items() if total]
    lines = [f"{'up to':>9}  " + "".join(f"{_TIMES[name]:<{_BAR_WIDTH + 9}}" for name in names)]
    for band in report["bands"]:
        bars = (_bar(band[name] / totals[name]) for name in names)
        lines.append(f"{band['up_to_ms']:>6,} ms  " + "".join(bars))
    return "\n".join(line.rstrip() for line in lines)


def _bar(share: float) -> str:
    text = f"{'#' * ceil(share * _BAR_WIDTH)} {share:.1%}" if share else ""
    return f"{text:<{_BAR_WIDTH + 9}}"
