"""What the operator has chosen with environment variables."""

import os
import re
from importlib.util import find_spec
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

from platformdirs import user_data_path

from twisted_server.translation import gettext as _

_PLAIN_PATH = re.compile(r"(/[\w~-][\w.~-]*)*", re.ASCII)
_LINK_PATHS = {"r", "i", "c", "d"}  # to a room, an invitation, a contact and a device
_OWN_PATHS = {"admin", "api", "static", "game", "people", "ws", "healthz", "metrics"} | _LINK_PATHS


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
    if not url:
        return None
    origin, path = _split("SUDOKU_PUBLIC_URL", url, may_have_path=True)
    if not _PLAIN_PATH.fullmatch(path):
        problem = _(
            "SUDOKU_PUBLIC_URL's path may hold only a to z, A to Z, digits and - _ . ~ between"
            " single slashes, and no part may begin with a dot. It is {path}."
        )
        raise SetupError(problem.format(path=repr(path)))
    # A proxy may pass the path on or take it off, and the two must not look alike.
    if path and (first := path.split("/")[1]) in _OWN_PATHS:
        problem = _("SUDOKU_PUBLIC_URL's path cannot begin with /{first}, which Ninefold uses.")
        raise SetupError(problem.format(first=first))
    return origin + path


def base_path() -> str:
    """Such as `/sudoku`. It is empty at a site's root."""
    return urlsplit(public_url() or "").path


def allowed_origins() -> list[str]:
    """Other sites whose pages may open `/ws`."""
    variable = "SUDOKU_ALLOWED_ORIGINS"
    return [_split(variable, each, may_have_path=False)[0].lower() for each in _listed(variable)]


def trusted_proxies() -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(each, strict=False) for each in _listed("SUDOKU_TRUSTED_PROXIES")]
    except ValueError as error:
        raise SetupError(
            _("SUDOKU_TRUSTED_PROXIES must look like 127.0.0.1,10.0.0.0/8, but {error}.").format(
                error=error
            )
        ) from None


def hsts_seconds() -> int:
    text = os.environ.get("SUDOKU_HSTS_S", "").strip() or "0"
    if not text.isdecimal():
        raise SetupError(
            _("SUDOKU_HSTS_S must be a whole number of seconds, not {text}.").format(
                text=repr(text)
            )
        )
    if int(text) and not (public_url() or "").startswith("https:"):
        raise SetupError(_("SUDOKU_HSTS_S needs a SUDOKU_PUBLIC_URL that begins with https."))
    return int(text)


def keep_days() -> int | None:
    """After how many days every match is deleted."""
    text = os.environ.get("SUDOKU_KEEP_DAYS", "").strip()
    if text and not (text.isdecimal() and 1 <= int(text) <= 36_500):
        problem = _("SUDOKU_KEEP_DAYS must be a whole number from 1 to 36500, not {text}.")
        raise SetupError(problem.format(text=repr(text)))
    return int(text) if text else None


def metrics_token() -> str:
    return os.environ.get("SUDOKU_METRICS_TOKEN", "").strip()


def database_url() -> str | None:
    url = os.environ.get("DATABASE_URL", "").strip()
    if not url:
        return None
    parts = _server_url(url, "postgres", "postgresql")
    if not (parts and parts.path.strip("/")):
        raise _malformed("DATABASE_URL", "postgresql://USER:PASSWORD@HOST:5432/NAME")
    _need_cluster_extra("DATABASE_URL", "psycopg", "dj_database_url")
    return url


def redis_url() -> str | None:
    url = os.environ.get("REDIS_URL", "").strip()
    if not url:
        return None
    parts = _server_url(url, "redis", "rediss", "unix")
    if not (parts and (parts.path if parts.scheme == "unix" else _names_redis_host(parts))):
        raise _malformed("REDIS_URL", "redis://:PASSWORD@HOST:6379/0, rediss://... or unix:///PATH")
    if not database_url():
        raise SetupError(
            _(
                "REDIS_URL is set, but several nodes need PostgreSQL. Set DATABASE_URL too, "
                "or unset REDIS_URL."
            )
        )
    _need_cluster_extra("REDIS_URL", "txredisapi", "redis")
    return url


def _server_url(url: str, *schemes: str) -> SplitResult | None:
    try:
        parts = urlsplit(url)
        _port = parts.port  # reading it checks it
    except ValueError:
        return None
    # A bare / ? or # in a password would make part of it the host's name, which messages show.
    cut_short = "@" in parts.path + parts.query or "#" in url
    known = url.startswith(tuple(f"{scheme}://" for scheme in schemes))
    return parts if known and not cut_short and url.isprintable() else None


def _names_redis_host(parts: SplitResult) -> bool:
    number = parts.path.strip("/")
    return bool(parts.hostname) and (not number or number.isdecimal())


def _malformed(variable: str, example: str) -> SetupError:
    """The value is not repeated, since it may hold a password."""
    return SetupError(
        _(
            "{variable} must look like {example}, with any / ? # or @ in a part percent-encoded."
        ).format(variable=variable, example=example)
    )


def _need_cluster_extra(variable: str, *modules: str) -> None:
    for module in modules:
        if find_spec(module) is None:
            raise SetupError(
                _(
                    "{variable} is set, but {module} is not installed. "
                    "Install Ninefold with its extra, as in: pip install '.[cluster]'"
                ).format(variable=variable, module=module)
            )


def _listed(variable: str) -> list[str]:
    return os.environ.get(variable, "").replace(",", " ").split()


def _split(variable: str, url: str, may_have_path: bool) -> tuple[str, str]:
    """Into its origin, and its path without a slash at the end."""
    try:
        parts = urlsplit(url.rstrip("/"))
        # Reading `port` raises if it is no port.
        is_site = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        if is_site and (may_have_path or not parts.path):
            return f"{parts.scheme}://{parts.netloc}", parts.path
    except ValueError as error:
        problem = _("{variable} is {url}, which is no address: {error}.")
        raise SetupError(problem.format(variable=variable, url=repr(url), error=error)) from None
    raise SetupError(
        _("{variable} must look like https://sudoku.example.org, not {url}.").format(
            variable=variable, url=repr(url)
        )
    )
