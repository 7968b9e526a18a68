"""The first user, and the passwords that the server invents."""

import secrets

ADMIN_USER = "admin"


def invent_password() -> str:
    return "-".join(secrets.token_hex(2) for _ in range(4))
