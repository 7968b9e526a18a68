"""When a host is deleted, what was theirs goes to an admin, and stays shared as it was."""

from collections.abc import Collection, Iterator
from itertools import count
from typing import Any

from django.apps import apps
from django.contrib.auth.models import User
from django.db.models import Model, Value
from django.db.models.functions import Lower
from django.db.models.lookups import Exact

from adminsite.admin.visibility import Host
from adminsite.banks.models import Bank
from adminsite.rooms.models import Command, Preset


def find_heir(deleter: Host, leaving: Collection[User]) -> User | None:
    admins = User.objects.filter(is_superuser=True, is_active=True).order_by("pk")
    staying = admins.exclude(pk__in=[each.pk for each in leaving])
    return staying.filter(pk=deleter.pk or 0).first() or staying.first()


def owns_anything(host: User) -> bool:
    return any(model._base_manager.filter(owner=host).exists() for model in _with_owners())


def hand_over(host: User, heir: User) -> None:
    for named in (Bank, Preset):
        for row in named.objects.filter(owner=host):
            row.name, row.owner = _free_name(row, host, heir), heir
            row.save(update_fields=["name", "owner"])
    for model in _with_owners():
        model._base_manager.filter(owner=host).update(owner=heir)


def disown_commands(host: User) -> None:
    """Or a later host of the same name would see them as their own."""
    Command.objects.filter(issued_by=host.username).update(
        issued_by=f"{host.username[:140]} (gone)"
    )


def _with_owners() -> Iterator[type[Model]]:
    for model in apps.get_models():
        if any(each.name == "owner" and each.related_model is User for each in model._meta.fields):
            yield model


def _free_name(row: Any, host: User, heir: User) -> str:
    taken = type(row).objects.filter(owner=heir)
    longest, name = row._meta.get_field("name").max_length, str(row.name)
    for number in count(1):
        if not taken.filter(Exact(Lower("name"), Lower(Value(name)))).exists():
            break
        suffix = f", {host.username[:20]}" + (f" {number}" if number > 1 else "")
        name = row.name[: longest - len(suffix)] + suffix
    return name
