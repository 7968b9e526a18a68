"""What the operator has chosen with `SUDOKU_*` variables."""

import os
from ipaddress import IPv4Network, IPv6Network, ip_network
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
    url = os.environ.get("SUDOKU_PUBLIC_URL", "").strip()
    return _origin("SUDOKU_PUBLIC_URL", url) if url else None


def allowed_origins() -> list[str]:
    """Other sites whose pages may open `/ws`."""
    variable = "SUDOKU_ALLOWED_ORIGINS"
    return [_origin(variable, each).lower() for each in _listed(variable)]


def trusted_proxies() -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(each, strict=False) for each in _listed("SUDOKU_TRUSTED_PROXIES")]
    except ValueError as error:
        raise SetupError(
            f"SUDOKU_TRUSTED_PROXIES must look like 127.0.0.1,10.0.0.0/8, but {error}."
        ) from None


def hsts_seconds() -> int:
    text = os.environ.get("SUDOKU_HSTS_S", "").strip() or "0"
    if not text.isdecimal():
        raise SetupError(f"SUDOKU_HSTS_S must be a whole number of seconds, not {text!r}.")
    if int(text) and not (public_url() or "").startswith("https:"):
        raise SetupError("SUDOKU_HSTS_S needs a SUDOKU_PUBLIC_URL that begins with https.")
    return int(text)


def metrics_token() -> str:
    return os.environ.get("SUDOKU_METRICS_TOKEN", "").strip()


def check_supported() -> None:
    """Data must not land in SQLite while the operator believes it to be elsewhere."""
    for variable in ("DATABASE_URL", "REDIS_URL"):
        if os.environ.get(variable):
            raise SetupError(f"{variable} is set, but this version runs on SQLite alone. Unset it.")


def _listed(variable: str) -> list[str]:
    return os.environ.get(variable, "").replace(",", " ").split()


def _origin(variable: str, url: str) -> str:
    try:
        parts = urlsplit(url.rstrip("/"))
        if parts.scheme in ("http", "https") and parts.hostname and not parts.path:
            return f"{parts.scheme}://{parts.netloc}"
    except ValueError:
        pass
    raise SetupError(f"{variable} must look like https://sudoku.example.org, not {url!r}.")
