from typing import Any

from django.db import connection
from django.http import HttpRequest


class LockRowMixin:
    """For the admin pages of rows that the service or an import writes too.

    A form saves every column as it read it, which would undo a write made in between. SQLite has
    one writer at a time, but PostgreSQL must be asked.
    """

    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        found = super().get_object(request, *args, **kwargs)  # type: ignore[misc]
        if found is None or request.method != "POST" or not connection.in_atomic_block:
            return found
        self.lock(found)
        return super().get_object(request, *args, **kwargs)  # type: ignore[misc]

    def lock(self, row: Any) -> None:
        type(row)._base_manager.select_for_update().filter(pk=row.pk).first()
