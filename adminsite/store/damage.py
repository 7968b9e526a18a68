"""Setting damaged rows aside, where the host hears of them."""

import logging
from typing import Any

from django.db import transaction
from django.db.models import BinaryField, Func, QuerySet

from adminsite.store.models import Damage

log = logging.getLogger(__name__)


class Bytes(Func):
    """A text column as it lies on disk. Python's SQLite driver fails on one that is not UTF-8."""

    template = "CAST(%(expressions)s AS BLOB)"
    output_field = BinaryField()

    def as_postgresql(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, template="convert_to(%(expressions)s, 'UTF8')")


def report(damage: Damage) -> None:
    """Call this in the transaction that takes the damaged row out of use."""
    damage.save()
    log.error("Damaged data has been set aside. %s Run `sudoku-manage verify`.", damage)


@transaction.atomic
def remove(row: QuerySet[Any], damage: Damage) -> None:
    """Of several who find the same damage at once, only one reports it."""
    if row.delete()[0]:
        report(damage)


def open_reports() -> QuerySet[Damage]:
    return Damage.objects.filter(dismissed=False).defer("remains").order_by("pk")
