"""Saved solo games."""

from django.db import transaction
from msgspec.structs import replace

from adminsite.adapter.reachable import reachable
from adminsite.players import models
from adminsite.store.models import Counter
from twisted_server.games import stored
from twisted_server.games.state import MatchSetup, SavedGame
from twisted_server.wire import messages


class SavedGameMethods:
    @reachable()
    def list_saves(self, player_id: int) -> list[messages.Save]:
        rows = models.SavedGame.objects.filter(player=player_id).order_by("-saved_at", "pk")
        return [_summary(row, stored.load_saved_game(row.format, row.position)) for row in rows]

    @reachable()
    @transaction.atomic
    def set_up_saved_match(self, player_id: int, save_id: int) -> MatchSetup | None:
        (match_id,) = Counter.take("match", 1)
        row = models.SavedGame.objects.filter(player=player_id, pk=save_id).first()
        if row is None:
            return None
        saved = stored.load_saved_game(row.format, row.position)
        return replace(saved.deal, match_id=match_id, resumes=saved.progress)

    @reachable()
    def delete_save(self, player_id: int, save_id: int) -> bool:
        return models.SavedGame.objects.filter(player=player_id, pk=save_id).delete()[0] > 0


def write(save_id: int, saved: SavedGame | None, now: int) -> None:
    if saved is None:
        models.SavedGame.objects.filter(pk=save_id).delete()
        return
    text = stored.dump_saved_game(saved)
    models.SavedGame(
        id=save_id, player_id=saved.player_id, saved_at=now, format=stored.FORMAT, position=text
    ).save()


def _summary(row: models.SavedGame, saved: SavedGame) -> messages.Save:
    settings, progress = saved.deal.settings, saved.progress
    return messages.Save(
        save_id=row.pk,
        kind=settings.kind,
        difficulty=saved.deal.puzzles[0].difficulty,
        sudokus=settings.sudokus,
        cells_left=sum(grid.count(0) for grid in progress.grids),
        played_ms=progress.played_ms,
        duration_s=settings.duration_s,
        saved_at=row.saved_at,
    )
