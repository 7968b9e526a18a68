"""Markdown on standard output, and progress on standard error."""

import sys
from dataclasses import dataclass
from statistics import median


@dataclass(frozen=True)
class Verdict:
    target: str
    measured: str
    met: bool


def at_most(what, value, limit, unit):
    places = 2 if unit.startswith("times") else 0
    return Verdict(f"{what} at most {limit} {unit}", f"{value:,.{places}f}", value <= limit)


def spread(values, places=0):
    """The median, and the range if there is one."""
    values = list(values)
    low, middle, high = (f"{pick(values):,.{places}f}" for pick in (min, median, max))
    return middle if low == high else f"{middle} ({low} to {high})"


def note(text):
    print(f"  {text}", file=sys.stderr, flush=True)


def print_heading(scenario, description):
    print(f"\n### `{scenario}`\n\n{description}", flush=True)


def print_table(header, rows):
    print()
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def print_verdicts(verdicts):
    rows = [(each.target, each.measured, "met" if each.met else "**missed**") for each in verdicts]
    print_table(("Target", "Measured", "Verdict"), rows)


def print_columns(columns):
    """Each column, by its title, maps the labels of the rows to its cells."""
    labels = next(iter(columns.values()))
    rows = [(label, *(column[label] for column in columns.values())) for label in labels]
    print_table(("", *columns), rows)
