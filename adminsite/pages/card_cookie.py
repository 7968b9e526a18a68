"""Carries a member's card from its link to a page whose address has no secret.

Browsers list every page that was shown, even if its script changed the address at once, but not
an address that only redirected. So the next child at a tablet finds no card in its history.
"""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

NAME = "ninefold-card"
_LIFETIME = timedelta(minutes=1)  # in case the redirect is never followed


def read(request: HttpRequest) -> str:
    return request.COOKIES.get(NAME, "")


def write(response: HttpResponse, card: str) -> None:
    response.set_cookie(
        NAME,
        card,
        max_age=_LIFETIME,
        path=reverse("card"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def delete(response: HttpResponse) -> None:
    response.delete_cookie(NAME, path=reverse("card"), samesite="Lax")
