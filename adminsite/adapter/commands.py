"""What the admin has asked of the service."""

from typing import cast

from django.db import connection, transaction
from django.utils.translation import gettext_noop

from adminsite.adapter.reachable import reachable
from adminsite.common.times import to_datetime
from adminsite.rooms import models as rooms
from twisted_server.service.storage.batch import CommandOutcome
from twisted_server.service.storage.records import Action, Command

Status = rooms.Command.Status

# Asked five times a second, which through the ORM would be most of what an idle service does.
_ANY_WAITING = f"SELECT 1 FROM {rooms.Command._meta.db_table} WHERE status = '{Status.WAITING}'"
# They only bring memory in line with the database, which an erasure may keep locked for a while.
_NEVER_TOO_LATE: list[Action] = ["forget", "refresh_group"]


class CommandMethods:
    @reachable()
    def take_commands(self, now: int) -> list[Command]:
        with connection.cursor() as cursor:
            cursor.execute(_ANY_WAITING)
            if cursor.fetchone() is None:  # nearly always, so look before taking the write lock
                return []
        waiting = rooms.Command.objects.filter(status=Status.WAITING)
        with transaction.atomic():
            late = waiting.filter(expires_at__lt=to_datetime(now))
            late.exclude(action__in=_NEVER_TOO_LATE).update(
                status=Status.EXPIRED,
                result=gettext_noop("The service did not pick this up in time."),
            )
            taken = self._own(list(waiting.select_for_update().order_by("pk")[:100]))
            waiting.filter(pk__in=[row.pk for row in taken]).update(status=Status.TAKEN)
        return [
            Command(row.pk, cast(Action, row.action), row.room, **row.arguments) for row in taken
        ]

    def _own(self, commands: list[rooms.Command]) -> list[rooms.Command]:
        """The commands that this node should carry out."""
        return commands


def record_outcome(outcome: CommandOutcome) -> None:
    status = Status.DONE if outcome.done else Status.FAILED
    rooms.Command.objects.filter(pk=outcome.command_id).update(
        status=status, result=outcome.message
    )


def expire_unfinished() -> None:
    """For the start of a service that is alone, when no other can be carrying them out."""
    rooms.Command.objects.filter(status__in=[Status.WAITING, Status.TAKEN]).update(
        status=Status.EXPIRED, result=gettext_noop("The service stopped before it had done this.")
    )
