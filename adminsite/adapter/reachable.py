from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

from adminsite.common.outages import OUTAGES
from adminsite.config import databases
from twisted_server.service.storage.errors import StoreUnavailable


@contextmanager
def reachable() -> Iterator[None]:
    """Turns the database's own errors for an outage into the one that the service knows."""
    try:
        yield
    except OUTAGES as error:
        connection.close()  # the next job starts afresh
        raise StoreUnavailable(databases.cause(error)) from error
