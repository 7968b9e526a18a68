"""Reading the rows of saved games, any of which may be damaged."""

from collections.abc import Iterator
from typing import Any, TypeVar

from django.db.models import Model, QuerySet

from adminsite.store import damage
from adminsite.store.models import Damage
from twisted_server.games import stored
from twisted_server.games.state import SavedGame

Row = TypeVar("Row", bound=Model)


def readable(rows: QuerySet[Row]) -> list[tuple[Row, SavedGame]]:
    """Each row with its game. A damaged one is set aside, reported and left out."""
    games = []
    for row, content in _read(rows):
        if isinstance(content, Damage):
            # Unless the game has been saved again meanwhile.
            damage.remove(rows.filter(pk=row.pk, saved_at=row.saved_at), content)
        else:
            games.append((row, content))
    return games


def damage_in(rows: QuerySet[Any]) -> list[Damage]:
    return [content for _row, content in _read(rows) if isinstance(content, Damage)]


def _read(rows: QuerySet[Any]) -> Iterator[tuple[Any, SavedGame | Damage]]:
    for row in rows.defer("position").annotate(data=damage.Bytes("position")):
        content: SavedGame | Damage
        try:
            content = stored.load_saved_game(row.format, row.data)
        except stored.Damaged:
            kind, owner = Damage.Kind.SAVED_GAME, str(row.player_id)
            content = Damage(kind=kind, owner=owner, number=row.pk, remains=row.data)
        yield row, content
