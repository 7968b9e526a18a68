"""How Django reaches SQLite or PostgreSQL, and how to speak of either without a password."""

from pathlib import Path
from typing import Any

from adminsite.config import environment
from twisted_server.translation import gettext as _

# Either end notices within half a minute that the other has vanished. The server must too, or a
# dead node's locks would stay for hours.
_CLIENT_OPTIONS = {
    "application_name": "ninefold",
    "connect_timeout": 5,
    "keepalives": 1,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 25_000,
}
_SERVER_OPTIONS = "-c tcp_keepalives_idle=10 -c tcp_keepalives_interval=5 -c tcp_keepalives_count=3"


def sqlite_file() -> Path:
    return environment.data_folder() / "ninefold.sqlite3"


def chosen() -> dict[str, Any]:
    url = environment.database_url()
    return postgresql(url) if url else sqlite(sqlite_file())


def sqlite(file: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": file,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # FULL makes a commit survive a power cut. IMMEDIATE makes a writer wait for the lock
            # at BEGIN, where a deferred transaction would fail halfway. A commit rewrites a page of
            # the journal's index for each room that moved, so small pages spare the disk.
            "init_command": (
                "PRAGMA page_size=1024; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; "
                "PRAGMA wal_autocheckpoint=4000"
            ),
            "transaction_mode": "IMMEDIATE",
            "timeout": 5,
        },
    }


def postgresql(url: str) -> dict[str, Any]:
    """Options in the URL win over ours."""
    import dj_database_url

    # A connection for each request: an idle admin holds none, and none is stale after a restart.
    parsed = dj_database_url.parse(url, conn_max_age=0)
    options = _CLIENT_OPTIONS | parsed.get("OPTIONS", {})
    options["options"] = f"{_SERVER_OPTIONS} {options.get('options', '')}".strip()
    return {**parsed, "OPTIONS": options}


def label() -> str:
    """The database in use, for messages."""
    config = chosen()
    if not environment.database_url():
        return str(config["NAME"])
    host = config["OPTIONS"].get("host") or config["HOST"] or _("this machine")
    port = f":{config['PORT']}" if config["PORT"] else ""
    return _("{name} on PostgreSQL at {host}").format(name=config["NAME"], host=f"{host}{port}")


def cause(error: Exception) -> str:
    """PostgreSQL's errors run over several lines, of which the first says what went wrong."""
    first = str(error).strip().partition("\n")[0]
    return " ".join(first.rpartition(" failed: ")[2].removeprefix("FATAL:").split()).rstrip(".")
