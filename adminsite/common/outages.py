"""Which errors mean that the database is away for now, and what the admin answers meanwhile."""

import logging

from django.db import InterfaceError, InternalError, OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from adminsite.config import databases

# PostgreSQL raises InternalError when it ends an idle transaction, or has become a standby.
OUTAGES = (OperationalError, InterfaceError, InternalError)

log = logging.getLogger(__name__)


class OutageMiddleware(MiddlewareMixin):
    """A database server that restarts is no bug, so it gets a plain answer and no traceback."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OUTAGES) or connection.vendor != "postgresql":
            return None
        log.warning("The admin cannot use the database: %s.", databases.cause(error))
        return HttpResponse(
            _("The database is not answering. Try again in a moment.") + "\n",
            content_type="text/plain",
            status=503,
        )
