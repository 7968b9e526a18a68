"""What the host is told after an erasure."""

from django.db import connection
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from adminsite.upkeep.erasure import Outcome, older_copies


def summary(outcome: Outcome) -> str:
    return ngettext(
        "Erased the group and {count} member.",
        "Erased the group and {count} members.",
        outcome.erased,
    ).format(count=outcome.erased)


def warnings(outcome: Outcome) -> list[str]:
    """Where the names may still be."""
    found = []
    if not outcome.is_finished:
        found.append(
            _(
                "The database was busy, so its files may still hold the names. "
                "The service removes them as soon as it can."
            )
        )
    if connection.vendor != "sqlite":
        found.append(_("PostgreSQL keeps the names in its write-ahead log until it reuses that."))
    for folder in older_copies():
        text = _("{folder} is an older copy of the data, and may hold the names. Delete it too.")
        found.append(text.format(folder=folder))
    return found
