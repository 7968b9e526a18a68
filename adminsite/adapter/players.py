"""Players, their tokens and their links to other devices."""

from django.db import transaction
from django.db.models import F, Value

from adminsite.adapter.reachable import reachable
from adminsite.players.models import DeviceLink, Player, Token
from adminsite.rooms import loading
from adminsite.store.models import Counter
from twisted_server.service.storage.records import Identity
from twisted_server.wire.names import DELETED_NAME

PLAYER_IDS_AT_ONCE = 100


class PlayerMethods:
    @reachable()
    @transaction.atomic
    def reserve_player_ids(self) -> range:
        return Counter.take("player", PLAYER_IDS_AT_ONCE)

    @reachable()
    def find_players(self, token_hashes: list[str]) -> dict[str, Identity]:
        columns = [f"player__{name}" for name in ("id", "name", "bot", "last_room", "renamed_from")]
        rows = Token.objects.filter(hash__in=token_hashes).values_list("hash", *columns)
        return {
            token_hash: Identity(player_id, name, bot, last_room or None, renamed_from)
            for token_hash, player_id, name, bot, last_room, renamed_from in rows
        }

    @reachable()
    def names(self, player_ids: list[int]) -> dict[int, str]:
        return loading.names(player_ids)

    @reachable()
    def rename_player(self, player_id: int, name: str) -> bool:
        player = Player.objects.filter(pk=player_id)
        before = Value("") if name == DELETED_NAME else F("name")
        return bool(
            player.exclude(name=name).update(renamed_from=before, name=name) or player.exists()
        )

    @reachable()
    def set_device_link(self, player_id: int, link_hash: str, expires_at: int) -> None:
        DeviceLink(player_id=player_id, hash=link_hash, expires_at=expires_at).save()

    @reachable()
    def find_by_device_link(self, link_hash: str, now: int) -> Identity | None:
        holder = Player.objects.filter(devicelink__hash=link_hash, devicelink__expires_at__gt=now)
        return _identity(holder.first())

    @reachable()
    def use_device_link(self, link_hash: str) -> bool:
        return DeviceLink.objects.filter(hash=link_hash).delete()[0] > 0


def _identity(player: Player | None) -> Identity | None:
    if player is None:
        return None
    return Identity(
        player.pk, player.name, player.bot, player.last_room or None, player.renamed_from
    )
