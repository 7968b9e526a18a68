"""Saved solo games."""

from msgspec.structs import replace

from adminsite.players.models import SavedGame
from twisted_server.games import stored
from twisted_server.games.state import Deal, Position
from twisted_server.wire import messages


def write(save_id: int, position: Position | None, now: int) -> None:
    if position is None:
        SavedGame.objects.filter(pk=save_id).delete()
        return
    text = stored.dump_position(position)
    SavedGame(
        id=save_id, player_id=position.player_id, saved_at=now, format=stored.FORMAT, position=text
    ).save()


def listed(player_id: int) -> list[messages.Save]:
    rows = SavedGame.objects.filter(player=player_id).order_by("-saved_at", "pk")
    return [_summary(row, stored.load_position(row.format, row.position)) for row in rows]


def deal_again(player_id: int, save_id: int, match_id: int) -> Deal | None:
    row = SavedGame.objects.filter(player=player_id, pk=save_id).first()
    if row is None:
        return None
    position = stored.load_position(row.format, row.position)
    return replace(position.deal, match_id=match_id, resumes=position.progress)


def _summary(row: SavedGame, position: Position) -> messages.Save:
    settings, progress = position.deal.settings, position.progress
    return messages.Save(
        save_id=row.pk,
        kind=settings.kind,
        difficulty=position.deal.puzzles[0].difficulty,
        sudokus=settings.sudokus,
        cells_left=sum(grid.count(0) for grid in progress.grids),
        played_ms=progress.played_ms,
        duration_s=settings.duration_s,
        saved_at=row.saved_at,
    )
