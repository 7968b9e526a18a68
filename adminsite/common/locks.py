"""Work that one process at a time may do, among all that share the database."""

import hashlib
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import Error, connection
from filelock import FileLock, Timeout

_RETRY_S = 0.05


class Busy(Exception):
    """Another process holds the lock."""


@contextmanager
def exclusive(name: str, *, wait: bool = True) -> Iterator[None]:
    """Take it outside any transaction. It ends with its process, however that ends."""
    lock = _advisory_lock if connection.vendor == "postgresql" else _file_lock
    with lock(name, wait):
        yield


def advisory_key(name: str) -> int:
    """PostgreSQL names its advisory locks by number."""
    return int.from_bytes(hashlib.sha256(f"ninefold {name}".encode()).digest()[:8], signed=True)


@contextmanager
def _file_lock(name: str, wait: bool) -> Iterator[None]:
    lock = FileLock(settings.DATA_FOLDER / f"{name}.lock")
    try:
        held = lock.acquire(blocking=wait)
    except Timeout:
        raise Busy(name) from None
    with held:
        yield


@contextmanager
def _advisory_lock(name: str, wait: bool) -> Iterator[None]:
    """On the connection that does the work, so that the work cannot outlast the lock."""
    # Polling cannot be cut short by a timeout that the server sets on statements.
    while not _call("pg_try_advisory_lock", name):
        if not wait:
            raise Busy(name)
        time.sleep(_RETRY_S)
    try:
        yield
    finally:
        try:
            _call("pg_advisory_unlock", name)
        except Error:
            connection.close()


def _call(function: str, name: str) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s)", [advisory_key(name)])
        return bool(cursor.fetchone()[0])
