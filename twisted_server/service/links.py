"""The secret last part of an invitation's, a contact's or a device's address."""

import hashlib
import re
import secrets


def new_link() -> str:
    return secrets.token_hex(16)  # hexadecimal, because messengers trim a trailing "-" or "_"


def link_in(text: str) -> str:
    """A client may send the whole address, or just its last part."""
    return re.split("[?#]", text.strip())[0].rstrip("/").rpartition("/")[2][:64].replace("\0", "")


def hash_secret(secret: str) -> str:
    """Tokens and links are long and random, so they need neither salt nor a slow hash."""
    return hashlib.sha256(secret.encode()).hexdigest()
