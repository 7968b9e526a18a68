"""Replacing PINs, cards and the projector's key, and signing members out."""

from collections.abc import Sequence

from django.db import transaction

from adminsite.groups.models import Group, Member, new_pin, new_secret
from adminsite.players.models import Token
from adminsite.rooms import service_commands


@transaction.atomic
def reset_pins(group: Group, members: Sequence[Member], by: str) -> None:
    """Whoever knew an old one may be signed in with it, so those sessions end."""
    for member in members:
        old = member.pin
        while member.pin == old:
            member.pin = new_pin()
    Member.objects.bulk_update(members, ["pin"])
    sign_out(group, [member.player_id for member in members], by)


@transaction.atomic
def replace_cards(group: Group, members: Sequence[Member], by: str) -> None:
    """With new PINs, since a card shows its PIN."""
    for member in members:
        member.card = new_secret()
    Member.objects.bulk_update(members, ["card"])
    reset_pins(group, members, by)


@transaction.atomic
def replace_projector_key(group: Group, by: str) -> None:
    Group.objects.filter(pk=group.pk).update(projector_key=new_secret())
    service_commands.refresh_group(group.code, by)


@transaction.atomic
def end_lesson(group: Group, by: str) -> None:
    Token.objects.filter(group=group).delete()
    service_commands.refresh_group(group.code, by)


def sign_out(group: Group, player_ids: list[int], by: str) -> None:
    Token.objects.filter(group=group, player__in=player_ids).delete()
    service_commands.refresh_group(group.code, by)
