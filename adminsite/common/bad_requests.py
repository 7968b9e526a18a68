"""The page for a request that Django refuses before any view has seen it."""

from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.template.loader import render_to_string

_CAUSES: dict[type, str] = {
    DisallowedHost: "host",
    RequestDataTooBig: "size",
    TooManyFieldsSent: "fields",
}


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    cause = _CAUSES.get(type(exception))
    return HttpResponseBadRequest(render_to_string("400.html", {"cause": cause}))
