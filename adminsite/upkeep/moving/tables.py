"""One table's rows: reading them from either database, writing them, and summing them up."""

import hashlib
import json
from collections.abc import Generator, Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.apps import apps
from django.db import connection, models

Row = tuple[Any, ...]

_ROWS_AT_ONCE = 500
_OF_RUNNING_NODES = {"store.Node", "store.Lease"}


@dataclass
class Digest:
    """The same in any order of rows, since the two databases sort text differently."""

    rows: int = 0
    total: int = 0

    def add(self, row: Row) -> None:
        text = json.dumps(_by_value(row), sort_keys=True, default=str)
        self.rows += 1
        self.total += int.from_bytes(hashlib.sha256(text.encode()).digest())


class Table:
    def __init__(self, model: type[models.Model]) -> None:
        self.name = model._meta.db_table
        self._model = model
        self._fields = model._meta.concrete_fields

    def count(self, alias: str) -> int:
        return self._model._base_manager.using(alias).count()

    def read(self, alias: str) -> Generator[Row, None, None]:
        """Close it before its connection."""
        rows = self._model._base_manager.using(alias).order_by("pk")
        columns = [field.attname for field in self._fields]
        yield from rows.values_list(*columns).iterator(_ROWS_AT_ONCE)

    def write(self, rows: Iterable[Row]) -> None:
        """Not through the ORM, which is slower and would stamp some rows with the present time."""
        columns = ", ".join(f'"{field.column}"' for field in self._fields)
        with (
            connection.wrap_database_errors,
            connection.cursor() as cursor,
            cursor.copy(f'COPY "{self.name}" ({columns}) FROM STDIN') as copy,
        ):
            database = cursor.db  # looked up once: `connection` does so at each use
            for row in rows:
                pairs = zip(self._fields, row, strict=True)
                copy.write_row([field.get_db_prep_save(value, database) for field, value in pairs])

    def continue_ids_after(self, last_id: int) -> None:
        if key := self._model._meta.auto_field:
            with connection.cursor() as cursor:
                cursor.execute(
                    "SELECT setval(pg_get_serial_sequence(%s, %s), "
                    f'GREATEST(%s, MAX("{key.column}")) + 1, false) FROM "{self.name}"',
                    [self.name, key.column, last_id],
                )


def tables_to_move() -> list[Table]:
    return [
        Table(model)
        for model in apps.get_models(include_auto_created=True)
        if not model._meta.proxy and model._meta.label not in _OF_RUNNING_NODES
    ]


def _by_value(value: Any) -> Any:
    """PostgreSQL keeps the value of a number in JSON, but not how it was written."""
    if isinstance(value, float) and value.is_integer():
        return int(Decimal(repr(value)))
    if isinstance(value, list | tuple):
        return [_by_value(each) for each in value]
    if isinstance(value, dict):
        return {name: _by_value(each) for name, each in value.items()}
    return value
