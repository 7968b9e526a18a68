from collections.abc import Iterable, Iterator
from itertools import islice

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

_TYPES = {"json": "application/json", "csv": "text/csv", "txt": "text/plain", "html": "text/html"}


def download(pieces: Iterable[str], name: str, suffix: str) -> StreamingHttpResponse:
    """A file that is made while it is sent. A page opens in the browser, to be printed."""
    response = StreamingHttpResponse(
        _in_lumps(iter(pieces), "\ufeff" if suffix == "csv" else ""),  # the mark is for Excel
        content_type=f"{_TYPES[suffix]}; charset=utf-8",
    )
    if disposition := content_disposition_header(suffix != "html", f"{name}.{suffix}"):
        response["Content-Disposition"] = disposition
    return response


def _in_lumps(pieces: Iterator[str], start: str) -> Iterator[str]:
    """Each write is a trip to the reactor's thread, so make few."""
    yield start
    while lump := list(islice(pieces, 200)):
        yield "".join(lump)
