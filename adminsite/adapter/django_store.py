"""The service's `Store`, on the Django ORM."""

import secrets
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, nullcontext
from typing import TypeVar, cast

from django.db import connection, transaction
from django.db.models import F, Value
from django.utils.translation import gettext_noop

from adminsite.adapter import dealing, saves
from adminsite.adapter.due_plans import DuePlansReader
from adminsite.adapter.social_store import DjangoSocialStore
from adminsite.adapter.writing import beat, write_batch, write_room_by_room
from adminsite.banks.drawing import deal_of
from adminsite.banks.models import Bank
from adminsite.banks.stock import BankError
from adminsite.common.outages import OUTAGES
from adminsite.common.times import to_datetime
from adminsite.config import databases
from adminsite.players.models import DeviceLink, Player, SavedGame, Token
from adminsite.rooms import loading
from adminsite.rooms import models as rooms
from adminsite.store.models import Activity, Counter, Heartbeat
from twisted_server.games.state import Deal, RoomState
from twisted_server.service.store import (
    EVERY_ROOM,
    Action,
    Batch,
    Command,
    Diary,
    Identity,
    Plan,
    StoredRoom,
    StoreUnavailable,
    Survey,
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
def reachable() -> Iterator[None]:
    try:
        yield
    except OUTAGES as error:
        connection.close()  # the next job starts afresh
        raise StoreUnavailable(databases.cause(error)) from error


class DjangoStore:
    def __init__(self) -> None:
        self._diary = DuePlansReader()
        # Of the last batch that had any, by its key.
        self._left_out: dict[str, Collection[int]] = {}

    @reachable()
    @transaction.atomic
    def recover(self) -> list[str]:
        rooms.Command.objects.filter(status__in=[Status.WAITING, Status.TAKEN]).update(
            status=Status.EXPIRED,
            result=gettext_noop("The service stopped before it had done this."),
        )
        heartbeat, _ = Heartbeat.objects.get_or_create()
        in_use = Activity.objects.filter(active=True)
        in_use.filter(stopped_at=None).update(stopped_at=heartbeat.at, connected=0)
        loading.check_formats()
        return list(in_use.order_by("pk").values_list("room__code", flat=True))

    @reachable()
    def commit(self, batch: Batch) -> Collection[int]:
        try:
            with transaction.atomic():
                if self._may_write(batch):
                    write_batch(batch)
        except OUTAGES:
            raise
        except Exception:
            with transaction.atomic():
                if self._may_write(batch):
                    self._note_left_out(batch, write_room_by_room(batch))
        return self._left_out.get(batch.key, ())

    def adopt_thread(self) -> None:
        """Call this first on the thread that will run the jobs."""

    def resign(self) -> None:
        """The heartbeat says all that the next service needs."""

    def survey(self, reap: bool) -> Survey:
        return Survey({}, [])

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
    def read_diary(self, now: int) -> Diary:
        return self._diary.read(now)

    @reachable()
    def plan_round(self, round_id: int) -> Plan:
        return dealing.plan_round(round_id)

    @reachable()
    @transaction.atomic
    def deal_planned(self, plan: Plan) -> Deal:
        return dealing.deal(plan, Counter.take("match", 1)[0])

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

    @reachable()
    def list_saves(self, player_id: int) -> list[Save]:
        return saves.listed(player_id)

    @reachable()
    @transaction.atomic
    def deal_again(self, player_id: int, save_id: int) -> Deal | None:
        return saves.deal_again(player_id, save_id, Counter.take("match", 1)[0])

    @reachable()
    def delete_save(self, player_id: int, save_id: int) -> bool:
        return SavedGame.objects.filter(player=player_id, pk=save_id).delete()[0] > 0

    def with_book(self, rule: Callable[[Book], T], writes: bool = True) -> T:
        with reachable(), transaction.atomic() if writes else nullcontext():
            return rule(DjangoSocialStore())

    @reachable()
    @transaction.atomic
    def load_room(self, code: str) -> StoredRoom | None:
        room = rooms.Room.objects.with_code(code).select_related("preset").first()
        return None if room is None else self._load(room)

    @reachable()
    @transaction.atomic
    def create_room(self, state: RoomState) -> StoredRoom:
        while rooms.Room.objects.with_code(code := _random_code()).exists():
            pass
        room = rooms.Room.objects.create(code=code, mode=state.mode, hosted=False)
        loading.open_journal(room, state)
        return StoredRoom(room.pk, code, state, 0, 0, {}, None, epoch=self._claim(room))

    @reachable()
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
            pool = room.puzzle_pool(settings, bank)
            drawn = pool.draw(settings.sudokus)
        except rooms.Room.DoesNotExist:
            raise Refusal("no_such_room", "The room has been deleted.") from None
        except Bank.DoesNotExist:
            raise Refusal("no_puzzles", "The bank has been deleted.") from None
        except BankError as error:
            raise Refusal("no_puzzles", str(error)) from None
        return deal_of(match_id, settings, drawn, pool.bank)

    @reachable()
    def take_commands(self, now: int) -> list[Command]:
        with connection.cursor() as cursor:
            cursor.execute(_ANY_WAITING)
            if cursor.fetchone() is None:  # nearly always, so look before taking the write lock
                return []
        waiting = rooms.Command.objects.filter(status=Status.WAITING)
        with transaction.atomic():
            waiting.filter(expires_at__lt=to_datetime(now)).update(
                status=Status.EXPIRED,
                result=gettext_noop("The service did not pick this up in time."),
            )
            taken = self._own(list(waiting.select_for_update().order_by("pk")[:100]))
            waiting.filter(pk__in=[row.pk for row in taken]).update(status=Status.TAKEN)
        return [
            Command(row.pk, cast(Action, row.action), row.room, **row.arguments) for row in taken
        ]

    def _may_write(self, batch: Batch) -> bool:
        return beat(batch)

    def _note_left_out(self, batch: Batch, room_ids: Collection[int]) -> None:
        earlier = self._left_out.get(batch.key, ())
        is_all = earlier is EVERY_ROOM or room_ids is EVERY_ROOM
        self._left_out = {batch.key: EVERY_ROOM if is_all else {*earlier, *room_ids}}

    def _own(self, commands: list[rooms.Command]) -> list[rooms.Command]:
        """Those that this node should carry out."""
        return commands

    def _claim(self, room: rooms.Room) -> int:
        """Become the room's owner, and return the epoch."""
        return 0

    def _load(self, room: rooms.Room) -> StoredRoom:
        epoch = self._claim(room)
        while (loaded := loading.load(room)) is None:
            loading.open_journal(room)
        return loaded._replace(epoch=epoch)


def _identity(player: Player | None) -> Identity | None:
    if player is None:
        return None
    return Identity(
        player.pk, player.name, player.bot, player.last_room or None, player.renamed_from
    )


def _random_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
