"""The list's filters. Rooms and players are typed, because there are too many to list."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time
from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import Exists, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Lower
from django.db.models.lookups import Exact
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from adminsite.admin.visibility import visible_to
from adminsite.groups.models import Group
from adminsite.history.models import Match, Standing
from adminsite.players.models import Player

MANY_PLAYERS = 5000


def number_in(text: str, prefix: str = "") -> int | None:
    """The id that the text gives after the prefix, or None if it is anything else."""
    found = re.fullmatch(prefix + "([0-9]{1,18})", text)
    return int(found[1]) if found else None


def played_by(name_lookup: str, name: str) -> Q:
    """Matches played by someone who has this name now, or had exactly this name at the time."""
    named = Q((f"name__{name_lookup}", name))
    players = Player.objects.filter(named)
    if players[MANY_PLAYERS:].exists():
        # With so many, checking match by match is quicker: the first standing usually fits.
        theirs = Standing.objects.filter(named | Q(player__in=players))
        return Q(Exists(theirs.filter(match=OuterRef("pk"))))
    named_so_then = Q(Exact(Lower("name"), Lower(Value(name))))
    standings = Standing.objects.filter(named_so_then | Q(player__in=players))
    return Q(pk__in=standings.values("match"))


class TypedFilter(admin.SimpleListFilter):
    template = "admin/history/typed_filter.html"
    input_type = "search"
    hint: StrOrPromise = ""

    def condition(self, typed: str) -> Q:
        raise NotImplementedError

    def has_output(self) -> bool:
        return True

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return []

    def choices(self, changelist: Any) -> Iterator[Any]:
        """The form must carry the list's other parameters along."""
        for name, values in changelist.filter_params.items():
            if name != self.parameter_name:
                yield from ({"name": name, "value": value} for value in values)

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        typed = (self.value() or "").strip()
        return queryset.filter(self.condition(typed)) if typed else queryset


class RoomFilter(TypedFilter):
    title, parameter_name = gettext_lazy("room"), "room"
    hint = gettext_lazy("Its code")

    def condition(self, typed: str) -> Q:
        return Q(room__iexact=typed)


class PlayerFilter(TypedFilter):
    title, parameter_name = gettext_lazy("player"), "player"
    hint = gettext_lazy("Name, or #number")

    def condition(self, typed: str) -> Q:
        if (player_id := number_in(typed, "#")) is None:
            return played_by("iexact", typed)
        return Q(pk__in=Standing.objects.filter(player=player_id).values("match"))


class FirstDayFilter(TypedFilter):
    title, parameter_name, input_type = gettext_lazy("first day"), "from", "date"

    def condition(self, typed: str) -> Q:
        return Q(started_at__gte=_moment(typed, time.min))


class LastDayFilter(TypedFilter):
    title, parameter_name, input_type = gettext_lazy("last day"), "until", "date"

    def condition(self, typed: str) -> Q:
        return Q(started_at__lte=_moment(typed, time.max))


def _moment(day: str, time_of_day: time) -> datetime:
    try:
        moment = timezone.make_aware(datetime.combine(date.fromisoformat(day), time_of_day))
        return timezone.localtime(moment, timezone.get_fixed_timezone(0))
    except (ValueError, OverflowError) as error:
        raise IncorrectLookupParameters(error) from None


class GroupFilter(admin.SimpleListFilter):
    title, parameter_name = gettext_lazy("group"), "group"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(str(group.pk), group.name) for group in visible_to(request.user, Group)]

    def has_output(self) -> bool:
        return bool(self.lookup_choices or self.value())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        chosen = self.value()
        return queryset.filter(group=number_in(chosen) or 0) if chosen else queryset


class BankFilter(admin.SimpleListFilter):
    """By the name that a match copied, so that a deleted bank is still there."""

    title, parameter_name = gettext_lazy("bank"), "bank"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        matches = visible_to(request.user, Match)
        names = matches.order_by("bank_name").values_list("bank_name", flat=True).distinct()
        return [(name, name) for name in names if name]

    def has_output(self) -> bool:
        return bool(self.lookup_choices or self.value())

    def queryset(self, request: HttpRequest, queryset: QuerySet[Match]) -> QuerySet[Match]:
        return queryset.filter(bank_name=self.value()) if self.value() else queryset
