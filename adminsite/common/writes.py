"""Which tables a piece of work writes to. Signals would miss `update` and `bulk_create`."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection

_WRITE = re.compile(r'\s*(?:INSERT(?: OR \w+)? INTO|UPDATE|DELETE FROM) "?(\w+)', re.IGNORECASE)


@contextmanager
def written_tables() -> Iterator[set[str]]:
    """The set grows as this thread writes. It keeps a table whose write was rolled back."""
    tables: set[str] = set()

    def note(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if write := _WRITE.match(sql):
            tables.add(write[1])
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        yield tables
