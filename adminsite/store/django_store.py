"""The service's `Store`, on the Django ORM."""

import secrets
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, nullcontext
from typing import TypeVar, cast

from django.db import InterfaceError, OperationalError, connection, transaction
from django.db.models import F, Max, Value

from adminsite.banks.drawing import deal_of
from adminsite.banks.models import Bank
from adminsite.banks.stock import BankError
from adminsite.events import dealing
from adminsite.events.diary import DiaryReader
from adminsite.players import saves
from adminsite.players.book import DjangoBook
from adminsite.players.models import DeviceLink, Player, SavedGame, Token
from adminsite.rooms import models as rooms
from adminsite.store import loading
from adminsite.store.models import Activity, Checkpoint, Counter, Heartbeat
from adminsite.store.writing import write_batch, write_room_by_room
from adminsite.times import to_datetime
from twisted_server.games import stored
from twisted_server.games.state import Deal, RoomState
from twisted_server.service.store import (
    Action,
    Batch,
    Command,
    Diary,
    Identity,
    Plan,
    StoredRoom,
    StoreUnavailable,
)
from twisted_server.social.book import Book
from twisted_server.wire.errors import Refusal
from twisted_server.wire.messages import Save
from twisted_server.wire.names import DELETED_NAME
from twisted_server.wire.settings import Settings

PLAYER_IDS_AT_ONCE = 100
CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"  # no lookalikes, and no vowels to spell words with
CODE_LENGTH = 6

T = TypeVar("T")
Status = rooms.Command.Status

# Asked five times a second, which through the ORM would be most of what an idle service does.
_ANY_WAITING = f"SELECT 1 FROM {rooms.Command._meta.db_table} WHERE status = '{Status.WAITING}'"


@contextmanager
def _reachable() -> Iterator[None]:
    try:
        yield
    except (OperationalError, InterfaceError) as error:
        connection.close()  # the next job starts afresh
        raise StoreUnavailable(str(error)) from error


class DjangoStore:
    def __init__(self) -> None:
        self._diary = DiaryReader()
        self._left_out: dict[str, set[int]] = {}  # of the last batch that had any, by its key

    @_reachable()
    @transaction.atomic
    def recover(self) -> list[str]:
        rooms.Command.objects.filter(status__in=[Status.WAITING, Status.TAKEN]).update(
            status=Status.EXPIRED, result="The service stopped before it had done this."
        )
        heartbeat, _ = Heartbeat.objects.get_or_create()
        in_use = Activity.objects.filter(active=True)
        in_use.filter(stopped_at=None).update(stopped_at=heartbeat.at, connected=0)
        checkpoints = Checkpoint.objects.filter(room__activity__active=True)
        stored.check_format(checkpoints.aggregate(newest=Max("format"))["newest"] or 0)
        return list(in_use.order_by("pk").values_list("room__code", flat=True))

    @_reachable()
    def commit(self, batch: Batch) -> Collection[int]:
        try:
            with transaction.atomic():
                write_batch(batch)
        except (OperationalError, InterfaceError):
            raise
        except Exception:
            with transaction.atomic():
                self._left_out = {batch.key: write_room_by_room(batch)}
        return self._left_out.get(batch.key, ())

    @_reachable()
    @transaction.atomic
    def reserve_player_ids(self) -> range:
        return Counter.take("player", PLAYER_IDS_AT_ONCE)

    @_reachable()
    def find_players(self, token_hashes: list[str]) -> dict[str, Identity]:
        columns = [f"player__{name}" for name in ("id", "name", "bot", "last_room", "renamed_from")]
        rows = Token.objects.filter(hash__in=token_hashes).values_list("hash", *columns)
        return {
            token_hash: Identity(player_id, name, bot, last_room or None, renamed_from)
            for token_hash, player_id, name, bot, last_room, renamed_from in rows
        }

    @_reachable()
    def rename_player(self, player_id: int, name: str) -> bool:
        player = Player.objects.filter(pk=player_id)
        before = Value("") if name == DELETED_NAME else F("name")
        return bool(
            player.exclude(name=name).update(renamed_from=before, name=name) or player.exists()
        )

    @_reachable()
    def read_diary(self, now: int) -> Diary:
        return self._diary.read(now)

    @_reachable()
    def plan_round(self, round_id: int) -> Plan:
        return dealing.plan_round(round_id)

    @_reachable()
    @transaction.atomic
    def deal_planned(self, plan: Plan) -> Deal:
        return dealing.deal(plan, Counter.take("match", 1)[0])

    @_reachable()
    def set_device_link(self, player_id: int, link_hash: str, expires_at: int) -> None:
        DeviceLink(player_id=player_id, hash=link_hash, expires_at=expires_at).save()

    @_reachable()
    def find_by_device_link(self, link_hash: str, now: int) -> Identity | None:
        holder = Player.objects.filter(devicelink__hash=link_hash, devicelink__expires_at__gt=now)
        return _identity(holder.first())

    @_reachable()
    def use_device_link(self, link_hash: str) -> bool:
        return DeviceLink.objects.filter(hash=link_hash).delete()[0] > 0

    @_reachable()
    def list_saves(self, player_id: int) -> list[Save]:
        return saves.listed(player_id)

    @_reachable()
    @transaction.atomic
    def deal_again(self, player_id: int, save_id: int) -> Deal | None:
        return saves.deal_again(player_id, save_id, Counter.take("match", 1)[0])

    @_reachable()
    def delete_save(self, player_id: int, save_id: int) -> bool:
        return SavedGame.objects.filter(player=player_id, pk=save_id).delete()[0] > 0

    def with_book(self, rule: Callable[[Book], T], writes: bool = True) -> T:
        with _reachable(), transaction.atomic() if writes else nullcontext():
            return rule(DjangoBook())

    @_reachable()
    @transaction.atomic
    def load_room(self, code: str) -> StoredRoom | None:
        room = rooms.Room.objects.with_code(code).select_related("preset").first()
        return None if room is None else self._load(room)

    @_reachable()
    @transaction.atomic
    def create_room(self, state: RoomState) -> StoredRoom:
        while rooms.Room.objects.with_code(code := _random_code()).exists():
            pass
        room = rooms.Room.objects.create(code=code, mode=state.mode, hosted=False)
        loading.open_journal(room, state)
        return StoredRoom(room.pk, code, state, 0, 0, {}, None)

    @_reachable()
    @transaction.atomic
    def deal(self, room_id: int, settings: Settings, bank_id: int | None) -> Deal:
        # First, as in `deal_planned`: the counter's lock makes nodes draw one after another.
        (match_id,) = Counter.take("match", 1)
        try:
            room = rooms.Room.objects.select_related("bank").get(pk=room_id)
            if room.mode == "freeform":
                return Deal(match_id, settings, puzzles=())
            bank = None if bank_id is None else Bank.objects.get(pk=bank_id)
            if bank and not bank.is_starter and not room.hosted:
                raise BankError("A room that a player has made draws from the starter bank only.")
            supply = room.supply(settings, bank)
            drawn = supply.draw(settings.sudokus)
        except rooms.Room.DoesNotExist:
            raise Refusal("no_such_room", "The room has been deleted.") from None
        except Bank.DoesNotExist:
            raise Refusal("no_puzzles", "The bank has been deleted.") from None
        except BankError as error:
            raise Refusal("no_puzzles", str(error)) from None
        return deal_of(match_id, settings, drawn, supply.bank)

    @_reachable()
    def take_commands(self, now: int) -> list[Command]:
        with connection.cursor() as cursor:
            cursor.execute(_ANY_WAITING)
            if cursor.fetchone() is None:  # nearly always, so look before taking the write lock
                return []
        waiting = rooms.Command.objects.filter(status=Status.WAITING)
        with transaction.atomic():
            waiting.filter(expires_at__lt=to_datetime(now)).update(
                status=Status.EXPIRED, result="The service did not pick this up in time."
            )
            taken = list(waiting.select_for_update().order_by("pk")[:100])
            waiting.filter(pk__in=[row.pk for row in taken]).update(status=Status.TAKEN)
        return [
            Command(row.pk, cast(Action, row.action), row.room, **row.arguments) for row in taken
        ]

    def _load(self, room: rooms.Room) -> StoredRoom:
        while (loaded := loading.load(room)) is None:
            loading.open_journal(room)
        return loaded


def _identity(player: Player | None) -> Identity | None:
    if player is None:
        return None
    return Identity(
        player.pk, player.name, player.bot, player.last_room or None, player.renamed_from
    )


def _random_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
