"""What the operator has chosen with `SUDOKU_*` variables."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path


class SetupError(Exception):
    """Ninefold cannot run as it is set up. The text is one line that says why."""


def data_folder() -> Path:
    chosen = os.environ.get("SUDOKU_DATA")
    folder = Path(chosen).expanduser() if chosen else user_data_path("ninefold", appauthor=False)
    return folder.absolute()


def secret_key_file() -> Path:
    return data_folder() / "secret_key"


def secret_key() -> str:
    """Empty until the data folder has been prepared."""
    if chosen := os.environ.get("SUDOKU_SECRET_KEY"):
        return chosen
    return secret_key_file().read_text().strip() if secret_key_file().is_file() else ""


def public_url() -> str | None:
    url = os.environ.get("SUDOKU_PUBLIC_URL", "").strip().rstrip("/")
    if not url:
        return None
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and not parts.path:
            return f"{parts.scheme}://{parts.netloc}"
    except ValueError:
        pass
    raise SetupError(f"SUDOKU_PUBLIC_URL must look like https://sudoku.example.org, not {url!r}.")


def check_supported() -> None:
    """Data must not land in SQLite while the operator believes it to be elsewhere."""
    for variable in ("DATABASE_URL", "REDIS_URL"):
        if os.environ.get(variable):
            raise SetupError(f"{variable} is set, but this version runs on SQLite alone. Unset it.")
