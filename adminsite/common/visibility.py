"""Which rows a host may see."""

from typing import TypeVar

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import Q, QuerySet

from adminsite.common.owned import Owned

Row = TypeVar("Row", bound=Owned)


def visible_to(user: User | AnonymousUser, rows: QuerySet[Row]) -> QuerySet[Row]:
    """Their own, those shared with them, and those without an owner. An admin sees all."""
    if user.is_superuser:
        return rows
    shared = rows.model._default_manager.filter(shared_with=user.pk).values("pk")
    return rows.filter(Q(owner=None) | Q(owner=user.pk) | Q(pk__in=shared))
