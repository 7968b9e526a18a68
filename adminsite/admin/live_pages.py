"""The server's side of `live.js`, which fetches a page again every second, with a `Live` header."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase

View = Callable[..., HttpResponseBase]


def telling_of_sign_out(view: View, is_signed_in: Callable[[HttpRequest], bool]) -> View:
    """A script cannot tell a redirect to the login from one that means "this has been deleted"."""

    @wraps(view)
    def answer(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if "Live" in request.headers and not is_signed_in(request):
            return HttpResponse(status=401)
        return view(request, *args, **kwargs)

    return answer
