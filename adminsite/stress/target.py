"""Where a stress test may go: to the service that this admin is a part of, and nowhere else."""

import os
from ipaddress import ip_address
from urllib.parse import urlsplit

_VARIABLES = {"ws": "SUDOKU_OWN_WS_URL", "tcp": "SUDOKU_OWN_TCP_URL"}


def own_urls() -> dict[str, list[str]]:
    """By the transports that a test can use."""
    given = {transport: os.environ.get(name, "") for transport, name in _VARIABLES.items()}
    urls = {transport: [url] for transport, url in given.items() if _is_loopback(url)}
    return urls | {"both": list(given.values())} if len(urls) == len(given) else urls


def _is_loopback(url: str) -> bool:
    try:
        return ip_address(urlsplit(url).hostname or "").is_loopback
    except ValueError:
        return False
