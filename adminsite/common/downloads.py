from collections.abc import Iterable, Iterator
from itertools import islice

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

_TYPES = {
    "json": "application/json; charset=utf-8",
    "jsonl": "application/x-ndjson; charset=utf-8",
    "csv": "text/csv; charset=utf-8",
    "txt": "text/plain; charset=utf-8",
    "html": "text/html; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def download(pieces: Iterable[str], name: str, suffix: str) -> StreamingHttpResponse:
    """A file that is made while it is sent. A page opens in the browser, to be printed."""
    start = "\ufeff" if suffix == "csv" else ""  # Excel needs this mark to read UTF-8
    return download_bytes(map(str.encode, _in_chunks(iter(pieces), start)), name, suffix)


def download_bytes(chunks: Iterable[bytes], name: str, suffix: str) -> StreamingHttpResponse:
    response = StreamingHttpResponse(chunks, content_type=_TYPES[suffix])
    if disposition := content_disposition_header(suffix != "html", f"{name}.{suffix}"):
        response["Content-Disposition"] = disposition
    return response


def _in_chunks(pieces: Iterator[str], start: str) -> Iterator[str]:
    """Each write is a trip to the reactor's thread, so make few."""
    yield start
    while chunk := list(islice(pieces, 200)):
        yield "".join(chunk)
