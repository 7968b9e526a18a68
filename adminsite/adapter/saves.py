"""Saved solo games."""

from django.db import transaction
from django.db.models import QuerySet
from msgspec.structs import replace

from adminsite.adapter import erased
from adminsite.adapter.reachable import reachable
from adminsite.players import models
from adminsite.rooms import loading
from adminsite.rooms.models import Room
from adminsite.store import saved_games
from adminsite.store.models import Counter, Damage
from twisted_server.games import stored
from twisted_server.games.state import MatchSetup, SavedGame
from twisted_server.wire import messages


class SavedGameMethods:
    @reachable()
    def list_saves(self, player_id: int) -> messages.Saves:
        rows = models.SavedGame.objects.filter(player=player_id).order_by("-saved_at", "pk")
        listed = [_summary(row, saved) for row, saved in saved_games.readable(rows)]
        return messages.Saves(
            listed, _damaged().filter(owner=str(player_id), dismissed=False).count()
        )

    @reachable()
    @transaction.atomic
    def set_up_saved_match(self, player_id: int, save_id: int) -> MatchSetup | None:
        (match_id,) = Counter.take("match", 1)
        saved = _stored(save_id)
        if saved is None or saved.player_id != player_id:
            return None
        return replace(saved.deal, match_id=match_id, resumes=saved.progress)

    @reachable()
    def last_saved_by(self, save_id: int) -> int | None:
        if saved := _stored(save_id):
            return saved.deal.match_id
        # If it was damaged, a room's copy is the best that is left.
        return 0 if _damaged().filter(number=save_id).exists() else None

    @reachable()
    def is_being_played(self, player_id: int, save_id: int) -> bool:
        saved = _stored(save_id)
        if saved is None or saved.player_id != player_id or saved.room is None:
            return False
        room = Room.objects.with_code(saved.room).first()
        loaded = loading.load(room) if room else None
        if loaded is None or loaded.state.match is None:
            return False
        return loaded.state.match.deal.save_id == save_id and loaded.state.is_connected(player_id)

    @reachable()
    def delete_save(self, player_id: int, save_id: int) -> bool:
        return models.SavedGame.objects.filter(player=player_id, pk=save_id).delete()[0] > 0


def write(save_id: int, saved: SavedGame | None, now: int) -> None:
    if saved is None:
        models.SavedGame.objects.filter(pk=save_id).delete()
        return
    if (before := _stored(save_id)) and before.deal.match_id > saved.deal.match_id:
        return  # a later match has taken the game over
    if erased.missing_players([saved.player_id]):
        return
    text = stored.dump_saved_game(saved)
    models.SavedGame(
        id=save_id, player_id=saved.player_id, saved_at=now, format=stored.FORMAT, position=text
    ).save()


def _stored(save_id: int) -> SavedGame | None:
    found = saved_games.readable(models.SavedGame.objects.filter(pk=save_id))
    return found[0][1] if found else None


def _damaged() -> QuerySet[Damage]:
    return Damage.objects.filter(kind=Damage.Kind.SAVED_GAME)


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
        variant=settings.variant,
    )
