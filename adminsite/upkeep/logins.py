"""Counts failed logins apart for a browser in which the user has logged in before.

So a pupil who guesses at the teacher's password, from the school's one address, does not lock the
teacher's own browser out.
"""

import hashlib
import secrets
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from twisted_server.ip_addresses import counted_network, parse_ip

REMEMBERED_FOR = timedelta(days=365)
_LONGEST_USERNAME = 150

View = Callable[[HttpRequest], HttpResponseBase]


def counted_as(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """The name under which django-axes counts this attempt."""
    username = str((credentials or request.POST).get("username") or "")[:_LONGEST_USERNAME]
    # A cookie's name is part of its signature, so one user's cookie is no use for another.
    browser = request.get_signed_cookie(_cookie(username), default=None, max_age=REMEMBERED_FOR)
    return f"{username} (own browser {browser})" if browser else username


def counted_address(request: HttpRequest) -> str | None:
    """The address at which django-axes counts it. Its column cannot hold a network's length."""
    ip = parse_ip(request.META.get("REMOTE_ADDR", ""))
    return str(counted_network(ip).network_address) if ip else None


def remember_browser(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        route = request.resolver_match
        is_login = request.method == "POST" and route and route.view_name == "admin:login"
        if is_login and response.status_code == 302 and request.user.is_authenticated:
            response.set_signed_cookie(
                _cookie(request.user.get_username()),
                secrets.token_hex(6),
                max_age=REMEMBERED_FOR,
                path=request.path,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return middleware


def _cookie(username: str) -> str:
    return "browser-" + hashlib.sha256(username.encode()).hexdigest()[:32]
