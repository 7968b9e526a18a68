import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from django.db import Error, connection

from adminsite.common.outages import OUTAGES
from adminsite.config import databases
from twisted_server.service.storage.errors import StoreUnavailable

log = logging.getLogger(__name__)


@contextmanager
def reachable() -> Iterator[None]:
    """Turns the database's own errors for an outage into the one that the service knows."""
    try:
        yield
    except Error as error:
        if databases.is_corruption(error):
            # Stay connected: opening an emptied SQLite file anew would delete its log.
            _log_once(databases.complaint(error))
        elif isinstance(error, OUTAGES):
            connection.close()  # the next job starts afresh
        else:
            raise
        raise StoreUnavailable(databases.cause(error)) from error


@cache
def _log_once(text: str) -> None:
    log.error("%s", text)
