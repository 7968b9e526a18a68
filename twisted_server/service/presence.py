"""Tells a player's contacts, and nobody else, whether that player is online or playing."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from twisted_server.service.journal import Journal
from twisted_server.service.store import Batch
from twisted_server.social.book import Tie
from twisted_server.wire import messages
from twisted_server.wire.codec import encode

if TYPE_CHECKING:
    from twisted_server.service.session import Session


class Status(NamedTuple):
    name: str
    presence: str
    kinds: list[str]  # those that they can be invited to


class Presence:
    """A change costs one message for each contact. Changes within a tick are told as one."""

    def __init__(self, journal: Journal, online: Mapping[int, "Session"]) -> None:
        self._journal = journal
        self._online = online
        self._contacts: dict[int, set[int]] = {}  # of those online who have any
        self._told: dict[int, Status] = {}
        self._changed: dict[int, None] = {}

    def arrive(self, player_id: int, ties: Iterable[Tie]) -> None:
        if contacts := {tie.other.player_id for tie in ties if tie.standing == "contact"}:
            self._contacts[player_id] = contacts
            self.check([player_id])

    def check(self, player_ids: Iterable[int]) -> None:
        """These may have come, gone, or begun or ended a game."""
        for player_id in player_ids:
            if player_id in self._contacts:
                self._changed[player_id] = None
                self._journal.note(self)

    def tell_tie(self, player_id: int, tie: Tie) -> None:
        if tie.standing != "contact":
            self._contacts.get(player_id, set()).discard(tie.other.player_id)
        if session := self._online.get(player_id):
            if tie.standing == "contact":
                self._contacts.setdefault(player_id, set()).add(tie.other.player_id)
            session.outbox.send(encode(messages.Contacts([self.describe(tie)])))

    def describe(self, tie: Tie) -> messages.Contact:
        player_id, name = tie.other
        if tie.standing != "contact":
            return messages.Contact(player_id, name, tie.standing)
        if player_id in self._online:  # so that all contacts go on from the same status
            self._contacts.setdefault(player_id, set())
            self._publish(player_id)
        status = self._told.get(player_id) or Status(name, "offline", [])
        return messages.Contact(player_id, status.name, "contact", status.presence, status.kinds)

    def drain(self, batch: Batch) -> None:
        changed, self._changed = self._changed, {}
        for player_id in changed:
            self._publish(player_id)

    def _publish(self, player_id: int) -> None:
        told, status = self._told.pop(player_id, None), self._status(player_id)
        if status != told and (known := status or told):
            name, presence, kinds = status or Status(known.name, "offline", [])
            contact = messages.Contact(player_id, name, "contact", presence, kinds)
            self._tell(self._contacts[player_id], encode(messages.Contacts([contact])))
        if status:
            self._told[player_id] = status
        else:
            del self._contacts[player_id]

    def _tell(self, player_ids: Iterable[int], payload: bytes) -> None:
        for player_id in player_ids:
            if session := self._online.get(player_id):
                session.outbox.send(payload)

    def _status(self, player_id: int) -> Status | None:
        session = self._online.get(player_id)
        if session is None or session.player is None:
            return None
        playing = session.room is not None and session.room.state.is_playing(player_id)
        kinds = list(session.kinds) if session.takes_invitations else []
        return Status(session.player.name, "playing" if playing else "online", kinds)
