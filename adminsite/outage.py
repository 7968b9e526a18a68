import logging

from django.db import InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from adminsite import databases

log = logging.getLogger(__name__)


class OutageMiddleware(MiddlewareMixin):
    """A database server that restarts is no bug, so it gets a plain answer and no traceback."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        is_outage = isinstance(error, OperationalError | InterfaceError)
        if not is_outage or connection.vendor != "postgresql":
            return None
        log.warning("The admin cannot use the database: %s.", databases.cause(error))
        return HttpResponse(
            "The database is not answering. Try again in a moment.\n",
            content_type="text/plain",
            status=503,
        )
