"""PostgreSQL can neither store nor look for text with a NUL or half a surrogate pair in it."""

import re
from collections.abc import Callable, Iterator

from django.http import HttpRequest, HttpResponseBadRequest, HttpResponseBase, UnreadablePostError
from django.utils.translation import gettext as _

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")

View = Callable[[HttpRequest], HttpResponseBase]


def storable(text: str) -> str:
    return _UNSTORABLE.sub("\ufffd", text)


def middleware(get_response: View) -> View:
    """Forms check their own fields, but filters, cookies and the count of failed logins do not."""

    def refuse_unstorable(request: HttpRequest) -> HttpResponseBase:
        try:
            texts = list(_texts_in(request))
        except (ValueError, UnreadablePostError):
            # This is the first to read the body. Twisted has closed it if the browser has hung up,
            # as it does on a double click.
            return HttpResponseBadRequest()
        if any(map(_UNSTORABLE.search, texts)):
            cause = _("This request holds a NUL character, or text that is not Unicode.")
            return HttpResponseBadRequest(f"{cause}\n", content_type="text/plain")
        return get_response(request)

    return refuse_unstorable


def _texts_in(request: HttpRequest) -> Iterator[str]:
    yield request.path
    yield from request.headers.values()
    yield from request.COOKIES.values()
    for fields in (request.GET, request.POST):
        for name, values in fields.lists():
            yield name
            yield from values
