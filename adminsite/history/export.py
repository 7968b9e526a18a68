"""Matches as JSON or CSV, a piece at a time."""

import csv
import io
import json
from collections.abc import Callable, Iterator
from typing import Any

from django.db.models import QuerySet

from adminsite.history.models import Match, Standing
from adminsite.times import to_ms

_MATCH_COLUMNS = ["match_id", "room", "mode", "reason", "started_at", "ended_at"]
_STANDING_COLUMNS = ["player_id", "name", "rank", "cells_left", "mistakes", "time_ms", "cells"]


def as_json(matches: QuerySet[Match]) -> Iterator[str]:
    yield "["
    for number, match in enumerate(_described(matches)):
        yield ("," if number else "") + "\n" + json.dumps(match)
    yield "\n]\n"


def as_csv(matches: QuerySet[Match]) -> Iterator[str]:
    """One row for each standing, and one for a match that nobody played."""
    yield _csv_row(_MATCH_COLUMNS + _STANDING_COLUMNS)
    for match in _described(matches):
        for standing in match["standings"] or [{}]:
            yield _csv_row(
                [match[column] for column in _MATCH_COLUMNS]
                + [standing.get(column) for column in _STANDING_COLUMNS]
            )


WRITERS: dict[str, Callable[[QuerySet[Match]], Iterator[str]]] = {"json": as_json, "csv": as_csv}


def _described(matches: QuerySet[Match]) -> Iterator[dict[str, Any]]:
    for match in matches.order_by("pk").prefetch_related("standings").iterator(chunk_size=200):
        yield {
            "match_id": match.pk,
            "room": match.room,
            "mode": match.mode,
            "reason": match.reason,
            "started_at": to_ms(match.started_at),
            "ended_at": to_ms(match.ended_at),
            "winner_id": match.winner_id,
            "standings": [_as_told(standing) for standing in match.standings.all()],
        }


def _as_told(standing: Standing) -> dict[str, Any]:
    told = {column: getattr(standing, column) for column in _STANDING_COLUMNS}
    if told["cells"] is None:
        del told["cells"]
    return told


def _csv_row(values: list[Any]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(map(_never_a_formula, values))
    return line.getvalue()


def _never_a_formula(value: Any) -> Any:
    return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@")) else value
