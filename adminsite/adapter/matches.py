"""Setting a match up, and recording it when it has ended."""

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from adminsite.adapter.reachable import reachable
from adminsite.banks.drawing import match_setup
from adminsite.banks.models import Bank
from adminsite.banks.stock import BankError
from adminsite.common.times import to_datetime
from adminsite.events.models import Round
from adminsite.history import corrections
from adminsite.history.models import Match, PlayedPuzzle, Standing, duel_key
from adminsite.rooms.models import Command, Room
from adminsite.store.models import Counter
from twisted_server.games.modes import MODES
from twisted_server.games.settings import Settings
from twisted_server.games.state import MatchSetup
from twisted_server.service.storage.batch import EndedMatch
from twisted_server.wire.errors import Refusal


class MatchMethods:
    @reachable()
    @transaction.atomic
    def set_up_match(self, room_id: int, settings: Settings, bank_id: int | None) -> MatchSetup:
        # The id is taken first, because the counter's lock makes nodes draw one after another.
        (match_id,) = Counter.take("match", 1)
        try:
            room = Room.objects.select_related("bank").get(pk=room_id)
            if not MODES[room.mode].has_puzzles:
                return MatchSetup(match_id, settings, puzzles=())
            bank = None if bank_id is None else Bank.objects.get(pk=bank_id)
            if bank and not bank.is_starter and not room.hosted:
                raise BankError(
                    _("A room that a player has made draws from the starter bank only.")
                )
            pool = room.puzzle_pool(settings, bank)
            drawn = pool.draw(settings.sudokus)
        except Room.DoesNotExist:
            raise Refusal("no_such_room", _("The room has been deleted.")) from None
        except Bank.DoesNotExist:
            raise Refusal("no_puzzles", _("The bank has been deleted.")) from None
        except BankError as error:
            raise Refusal("no_puzzles", str(error)) from None
        return match_setup(match_id, settings, drawn, pool.bank)


def record_match(ended: EndedMatch, room_id: int, position: int) -> None:
    """`position` is that of the journal entry which holds its end."""
    result, setup = ended.result, ended.result.deal
    match = Match.objects.create(
        id=setup.match_id,
        room=ended.code,
        mode=ended.mode,
        reason=result.reason,
        started_at=to_datetime(result.started_at),
        ended_at=to_datetime(result.ended_at),
        winner_id=result.winner_id,
        told_winner_id=result.winner_id,
        settings=msgspec.to_builtins(setup.settings),
        allowed_ms=result.allowed_ms,
        bank_id=setup.bank_id,
        bank_name=setup.bank_name,
        rivals=duel_key(ended.rivals),
        journal_room_id=room_id,
        journal_position=position,
    )
    PlayedPuzzle.objects.bulk_create(
        PlayedPuzzle(match=match, source_id=puzzle_id, **PlayedPuzzle.columns(graded))
        for puzzle_id, graded in zip(setup.puzzle_ids, setup.puzzles, strict=True)
    )
    Standing.objects.bulk_create(
        Standing(
            match=match,
            player_id=placing.player_id,
            name=ended.names[placing.player_id],
            rank=placing.rank,
            cells_left=placing.cells_left,
            mistakes=placing.mistakes,
            time_ms=placing.time_ms,
            cells=placing.cells,
        )
        for placing in result.placings
    )
    for player_id in (placing.player_id for placing in result.placings if placing.banned):
        bans = Command.objects.filter(action="ban", arguments__player_id=player_id).order_by("pk")
        by = bans.values_list("issued_by", flat=True).last() or ""
        corrections.ban(match.standings.filter(player=player_id), by)
    if late := [placing.player_id for placing in result.placings if placing.late]:
        Round.objects.filter(match=match).update(late_player_ids=late)
