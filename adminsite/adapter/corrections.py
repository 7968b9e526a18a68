"""The host's corrections of results, as rooms need to know them."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Coalesce

from adminsite.adapter.reachable import reachable
from adminsite.events.models import Round, Tournament
from adminsite.history import corrections
from adminsite.history.models import Standing
from adminsite.rooms import models as rooms
from twisted_server.service.storage.records import Command


class CorrectionMethods:
    @reachable()
    def disqualified(self, match_ids: Collection[int]) -> dict[int, frozenset[int]]:
        rows = Standing.objects.filter(match__in=match_ids, disqualified=True)
        pairs = list(rows.values_list("match", Coalesce("played_as", "player")))
        return {
            match_id: frozenset(player_id for each, player_id in pairs if each == match_id)
            for match_id in match_ids
        }

    @reachable()
    @transaction.atomic
    def follow_ban(self, command: Command, match_ids: list[int]) -> int:
        issued = rooms.Command.objects.filter(pk=command.command_id)
        by = issued.values_list("issued_by", flat=True).first() or ""
        theirs = Standing.objects.filter(player=command.player_id)
        if command.action == "unban":
            return corrections.undo_ban(theirs.filter(match__room__iexact=command.room), by)
        showing = Tournament.objects.filter(
            Q(rounds__match__in=match_ids) | Q(rounds__match=None, room__code__iexact=command.room)
        )
        rounds = Round.objects.filter(tournament__in=showing).values("match")
        return corrections.ban(theirs.filter(Q(match__in=match_ids) | Q(match__in=rounds)), by)
