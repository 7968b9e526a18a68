"""The players who use a browser, in a cookie that outlasts Safari's wiping of its storage.

It logs nobody in. It is only put into our own page, so another site gains nothing by having a
browser send it.
"""

from datetime import timedelta
from typing import Annotated

import msgspec
from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse

from twisted_server.wire.messages import Membership

NAME = "ninefold-people"
LIFETIME = timedelta(days=400)  # the most that browsers allow
LONGEST = 2500  # nginx takes 4 KiB of headers in a response
_MOST_PEOPLE = 60

_Text = Annotated[str, msgspec.Meta(max_length=200)]


class Person(msgspec.Struct, rename="camel", omit_defaults=True):
    name: _Text
    token: _Text | None = None
    player_id: int | None = None
    membership: Membership | None = None  # so that a lapsed member is not made a guest


def read(request: HttpRequest) -> list[Person]:
    try:
        return msgspec.convert(signing.loads(request.COOKIES[NAME], salt=NAME), list[Person])
    except (KeyError, signing.BadSignature):
        return []


def write(response: HttpResponse, people: list[Person]) -> None:
    """The list begins with the latest. If it is too long, its end is left out."""
    kept = msgspec.to_builtins(people[:_MOST_PEOPLE])
    while len(value := signing.dumps(kept, salt=NAME, compress=True)) > LONGEST:
        kept.pop()
    response.set_cookie(
        NAME,
        value,
        max_age=LIFETIME if kept else 0,
        path=settings.SESSION_COOKIE_PATH,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",  # "Strict" would withhold it when a link is followed from elsewhere
    )
