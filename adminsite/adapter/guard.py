"""Catches a query on the reactor's thread. Django's own async guard does not see Twisted."""

import threading
from typing import Any

from django.db import connection


def forbid_queries_on_this_thread() -> None:
    def refuse(execute: Any, sql: str, *rest: Any) -> None:
        raise AssertionError(f"A query on {threading.current_thread().name} blocks games: {sql}")

    connection.close()  # this also keeps it from being carried across a fork
    connection.execute_wrappers.append(refuse)
