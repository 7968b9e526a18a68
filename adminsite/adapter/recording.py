import msgspec

from adminsite.common.times import to_datetime
from adminsite.history.models import Match, PlayedPuzzle, Standing, duel_key
from twisted_server.service.store import EndedMatch


def record_match(ended: EndedMatch) -> None:
    result, deal = ended.result, ended.result.deal
    match = Match.objects.create(
        id=deal.match_id,
        room=ended.code,
        mode=ended.mode,
        reason=result.reason,
        started_at=to_datetime(result.started_at),
        ended_at=to_datetime(result.ended_at),
        winner_id=result.winner_id,
        told_winner_id=result.winner_id,
        settings=msgspec.to_builtins(deal.settings),
        allowed_ms=result.allowed_ms,
        bank_id=deal.bank_id,
        bank_name=deal.bank_name,
        rivals=duel_key(ended.rivals),
        journal_room_id=ended.room_id,
        journal_position=ended.position,
    )
    PlayedPuzzle.objects.bulk_create(
        PlayedPuzzle(match=match, source_id=puzzle_id, **PlayedPuzzle.columns(graded))
        for puzzle_id, graded in zip(deal.puzzle_ids, deal.puzzles, strict=True)
    )
    Standing.objects.bulk_create(
        Standing(match=match, **msgspec.to_builtins(standing)) for standing in ended.standings
    )
