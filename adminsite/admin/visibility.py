"""Which rows a host may see. Whoever may see a row may change it, as far as their role allows.

A model without a rule here is seen by admins only. Each rule is a condition with subqueries and no
joins, so that it adds no query and repeats no row.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from django.contrib.auth.models import AnonymousUser, User
from django.db.models import Exists, Model, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404

from adminsite.banks.models import Bank, Job, Puzzle
from adminsite.common.owned import Owned
from adminsite.events.models import Round, Run, Schedule, Tournament
from adminsite.groups.models import Group, Member
from adminsite.history.models import Match, Standing
from adminsite.players.models import Player
from adminsite.rooms.models import Command, Preset, Room
from adminsite.stress.models import StressTest

Row = TypeVar("Row", bound=Model)
Host = User | AnonymousUser

# Nobody owns users or the server's reports: permissions alone decide who sees those.
_UNOWNED_APPS = {"auth", "upkeep"}


def visible_to(user: Host, rows: QuerySet[Row] | type[Row]) -> QuerySet[Row]:
    if not isinstance(rows, QuerySet):
        rows = rows._default_manager.all()
    if user.is_superuser or rows.model._meta.app_label in _UNOWNED_APPS:
        return rows
    rule = _RULES.get(rows.model)
    return rows.filter(rule(user)) if rule and user.is_authenticated else rows.none()


def find_visible(user: Host, rows: QuerySet[Row] | type[Row], **lookups: Any) -> Row:
    """Raises `Http404` alike for another host's row and for one that does not exist."""
    return get_object_or_404(visible_to(user, rows), **lookups)


def may_see(user: Host, row: Model) -> bool:
    return user.is_superuser or visible_to(user, type(row)).filter(pk=row.pk).exists()


def sight_of(user: Host) -> Callable[[Model], bool]:
    """`may_see`, for the layers that know nothing of hosts."""
    return partial(may_see, user)


def _ids(user: Host, model: type[Model]) -> QuerySet[Any, Any]:
    return visible_to(user, model).values("pk")


def _theirs(user: Host, model: type[Owned]) -> Q:
    shared = model._default_manager.filter(shared_with=user.pk).values("pk")
    return Q(owner=user.pk) | Q(pk__in=shared)


def _owned(model: type[Owned]) -> Callable[[Host], Q]:
    return lambda user: Q(owner=None) | _theirs(user, model)


def _part_of(field: str, model: type[Model]) -> Callable[[Host], Q]:
    return lambda user: Q((f"{field}__in", _ids(user, model)))


def _rooms(user: Host) -> Q:
    return Q(group__in=_ids(user, Group)) | Q(group=None) & _owned(Room)(user)


def _own_rooms(user: Host) -> QuerySet[Any, Any]:
    """Without those that are every host's. All that happens in these is this host's to see."""
    return visible_to(user, Room).exclude(owner=None, group=None).values("pk")


def _plans(model: type[Owned]) -> Callable[[Host], Q]:
    def rule(user: Host) -> Q:
        of_groups = Room.objects.exclude(group=None).values("pk")
        unowned = Q(owner=None) & (Q(room=None) | Q(room__in=_ids(user, Room)))
        theirs = _theirs(user, model) & ~Q(room__in=of_groups)
        return Q(room__in=_own_rooms(user)) | unowned | theirs

    return rule


def _matches(user: Host) -> Q:
    without_a_group = (
        Q(owner=None)
        | Q(owner=user.pk)
        | Q(journal_room_id__in=_own_rooms(user))
        | Q(pk__in=visible_to(user, Round).values("match"))
        | Q(pk__in=visible_to(user, Run).values("match_id"))
    )
    return Q(group__in=_ids(user, Group)) | Q(group=None) & without_a_group


def _players(user: Host) -> Q:
    """A member is seen through their group, and a guest through where they have been."""
    standings = Standing.objects.filter(player=OuterRef("pk"))
    in_sight = visible_to(user, Match).filter(pk=OuterRef("match"))
    met = (
        Q(last_room__in=visible_to(user, Room).values("code"))
        | Q(Exists(standings.filter(Exists(in_sight))))
        | Q(last_room="") & ~Q(Exists(standings))
    )
    is_guest = ~Q(pk__in=Member.objects.values("player"))
    return Q(pk__in=visible_to(user, Member).values("player")) | is_guest & met


def _commands(user: Host) -> Q:
    """The result of starting a round can tell of a tournament that is not the room's hosts'."""
    return (
        Q(room_number=None)
        | Q(issued_by=user.get_username())
        | Q(room_number__in=_own_rooms(user))
        | Q(room_number__in=_ids(user, Room)) & ~Q(action="next_round")
    )


def _jobs(user: Host) -> Q:
    return Q(bank__in=_ids(user, Bank)) | Q(bank=None) & (Q(owner=None) | Q(owner=user.pk))


_RULES: dict[type[Model], Callable[[Host], Q]] = {
    Group: _owned(Group),
    Member: _part_of("group", Group),
    Player: _players,
    Room: _rooms,
    Preset: _owned(Preset),
    Command: _commands,
    Bank: _owned(Bank),
    Puzzle: _part_of("bank", Bank),
    Job: _jobs,
    Schedule: _plans(Schedule),
    Run: _part_of("schedule", Schedule),
    Tournament: _plans(Tournament),
    Round: _part_of("tournament", Tournament),
    Match: _matches,
    Standing: _part_of("match", Match),
    StressTest: _owned(StressTest),
}
