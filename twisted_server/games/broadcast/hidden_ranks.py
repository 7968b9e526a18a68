"""Cuts the news of a running game down to what each side may know, where ranks are hidden."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import UNSET
from msgspec.structs import replace

from twisted_server.games.effects import Delivery
from twisted_server.games.standings import is_shown
from twisted_server.games.state import Match, Owner, Side
from twisted_server.wire import messages

_NAMING_PLAYERS = (
    messages.PlayerJoin,
    messages.Players,
    messages.PlayerFinished,
    messages.UpdatePlayerScore,
    messages.Leavers,
)


def withhold(
    match: Match, owner: Owner, audience: Sequence[int], message: messages.Message
) -> Iterator[Delivery]:
    """`owner` is the kind of side that has a board, and so knows its own progress."""
    if not isinstance(message, _NAMING_PLAYERS):
        yield audience, message
        return
    sides = {each: match.side_of(each, owner) for each in _named_in(message)}
    named_sides = set(sides.values())
    audiences = defaultdict[Side | None, list[int]](list)  # None for all who are not named
    for player_id in audience:
        side = match.side_of(player_id, owner)
        audiences[side if side in named_sides else None].append(player_id)
    for readers_side, readers in audiences.items():
        own = {each for each, side in sides.items() if side == readers_side}
        if seen := _as_seen(message, own, match.settings.ranks):
            yield readers, seen


def _named_in(message: messages.Message) -> list[int]:
    match message:
        case messages.PlayerJoin() | messages.Players():
            return [each.player_id for each in message.players]
        case messages.PlayerFinished():
            return [message.player_id]
        case messages.UpdatePlayerScore():
            return [player_id for player_id, _ in message.scores]
    return []


def _as_seen(message: messages.Message, own: set[int], ranks: str) -> messages.Message | None:
    match message:
        case messages.PlayerJoin() | messages.Players():
            players = [_player(each, each.player_id in own, ranks) for each in message.players]
            return replace(message, players=players)
        case messages.PlayerFinished() if not is_shown(message.rank, ranks):
            return replace(message, rank=messages.WITHHELD) if own else None
        case messages.UpdatePlayerScore():
            scores = [each for each in message.scores if each[0] in own]
            return messages.UpdatePlayerScore(scores) if scores else None
        case messages.Leavers():
            players = [each for each in message.players if is_shown(each.rank, ranks)]
            return replace(message, players=players)
    return message


def _player(player: messages.Player, is_own: bool, ranks: str) -> messages.Player:
    if is_shown(player.rank, ranks):
        return player
    if is_own:
        return replace(player, rank=None)
    return replace(
        player,
        rank=None,
        finished=False,
        time_ms=UNSET,
        cells_left=None,
        cells_dealt=None,
        further_solved=0,
    )
