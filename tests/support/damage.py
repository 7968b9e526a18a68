import sqlite3
from contextlib import closing

import psycopg


def harm(service, sql):
    """Changes a service's database behind its back, whichever that is."""
    if url := service.environment.get("DATABASE_URL"):
        with psycopg.connect(url) as database:
            assert database.execute(sql).rowcount
        return
    file = service.folder / "ninefold.sqlite3"
    with closing(sqlite3.connect(file, timeout=30)) as database, database:
        assert database.execute(sql).rowcount
