"""A link is the secret last part of the address of an invitation, a contact or a device."""

import hashlib
import re
import secrets
from collections.abc import Callable
from typing import NamedTuple


class LinkUrls(NamedTuple):
    public_url: Callable[[], str]  # the host may choose another

    def invitation(self, link: str) -> str:
        return f"{self.public_url()}/i/{link}"

    def contact(self, link: str) -> str:
        return f"{self.public_url()}/c/{link}"

    def device(self, link: str) -> str:
        return f"{self.public_url()}/d/{link}"


def new_link() -> str:
    return secrets.token_hex(16)  # hexadecimal, because messengers trim a trailing "-" or "_"


def new_token() -> str:
    return secrets.token_urlsafe(24)


def link_in(text: str) -> str:
    """A client may send the whole address, or just its last part."""
    return re.split("[?#]", text.strip())[0].rstrip("/").rpartition("/")[2][:64].replace("\0", "")


def hash_secret(secret: str) -> str:
    """Tokens and links are long and random, so they need neither salt nor a slow hash."""
    return hashlib.sha256(secret.encode()).hexdigest()
