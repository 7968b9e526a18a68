"""Changing who is in a group."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from adminsite.groups.models import Group, Member
from adminsite.players.models import Player
from adminsite.store.models import Counter


@transaction.atomic
def add_members(group: Group, names: Sequence[str]) -> list[Member]:
    """A new player for each name. The caller has checked the names, and told namesakes apart."""
    now = timezone.now()
    players = Player.objects.bulk_create(
        Player(id=player_id, name=name, first_seen=now, last_seen=now)
        for player_id, name in zip(Counter.take("player", len(names)), names, strict=True)
    )
    return Member.objects.bulk_create(Member(group=group, player=player) for player in players)
