"""Who a login is. Tokens are stored only as hashes."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Protocol

from twisted.internet.defer import Deferred
from twisted.python.failure import Failure

from twisted_server.service.features.link_text import hash_secret, link_in, new_token
from twisted_server.service.storage.database import BatchedLookup, Database
from twisted_server.service.storage.journal import Journal
from twisted_server.service.storage.records import Identity
from twisted_server.translation import gettext as _
from twisted_server.wire import confusables, requests
from twisted_server.wire.errors import Refusal
from twisted_server.wire.names import clean_name

LOGINS_AT_ONCE = 100


class IdentityStore(Protocol):
    def reserve_player_ids(self) -> range: ...

    def find_players(self, token_hashes: list[str]) -> dict[str, Identity]: ...

    def find_by_device_link(self, link_hash: str, now: int) -> Identity | None: ...

    def use_device_link(self, link_hash: str) -> bool:
        """False if it has been used meanwhile."""


class Identities:
    def __init__(self, database: Database[IdentityStore], journal: Journal) -> None:
        self._database = database
        self._journal = journal
        confusables.prototypes()  # now, so that the first login does not hold the reactor up
        # Ids come in blocks, so that a crowd's new players are stored in one commit.
        self._spare_ids: Iterator[int] = iter(())
        self._awaiting_ids: list[Deferred[None]] = []
        self._holders = BatchedLookup[IdentityStore, str, Identity](
            database, lambda store, hashes: store.find_players(hashes), LOGINS_AT_ONCE
        )

    async def identify(self, login: requests.Login, now: int) -> Identity:
        """The player that the login would be. Nothing is stored yet."""
        if login.token is None and login.link is None:
            name = clean_name(login.name)
            player = Identity(await self.new_id(), name, bot=False)
        else:
            player = await self._find(login, now)
            if login.name is not None:
                name = clean_name(login.name)
                if name != player.name and not player.name_locked:
                    player.name, player.chose_name = name, True
        return player

    def holder_of(self, token_hash: str) -> Deferred[Identity | None]:
        """One lookup answers all who ask about this token, so copy it before changing it."""
        return self._holders.get(token_hash)

    async def reread(self, player: Identity) -> Identity | None:
        """None if the token that they logged in with has ended."""
        await self._journal.committed()  # it may be a new one
        return await self.holder_of(player.token_hash)

    async def use_link(self, link: str) -> None:
        link_hash = hash_secret(link_in(link))
        if not await self._database.run(lambda store: store.use_device_link(link_hash)):
            raise _spent_link()

    def save(self, player: Identity) -> None:
        """A chosen name is written once, with the next commit."""
        players, copy = self._journal.batch.players, replace(player)
        if earlier := players.get(player.player_id):
            copy.is_stored = earlier.is_stored
            if earlier.chose_name and not copy.chose_name:
                copy.name, copy.chose_name = earlier.name, True
        players[player.player_id], player.chose_name, player.is_stored = copy, False, True

    def issue_token(self, player: Identity) -> str:
        """For a guest."""
        token = new_token()
        player.token_hash = hash_secret(token)
        self._journal.batch.tokens[player.token_hash] = player.player_id
        return token

    async def new_id(self) -> int:
        while (player_id := next(self._spare_ids, None)) is None:
            # Not a DeferredLock: that wakes its waiters recursively, and a crowd overflows it.
            self._awaiting_ids.append(refilled := Deferred[None]())
            if len(self._awaiting_ids) == 1:
                self._database.run(lambda store: store.reserve_player_ids()).addBoth(self._refill)
            await refilled
        return player_id

    def _refill(self, block: range | Failure) -> None:
        waiting, self._awaiting_ids = self._awaiting_ids, []
        if isinstance(block, range):
            self._spare_ids = iter(block)
        for refilled in waiting:
            if isinstance(block, Failure):
                refilled.errback(block)
            else:
                refilled.callback(None)

    async def _find(self, login: requests.Login, now: int) -> Identity:
        if login.link is not None:
            link_hash = hash_secret(link_in(login.link))
            known = await self._database.run(
                lambda store: store.find_by_device_link(link_hash, now)
            )
            refusal = _spent_link()
        else:
            known = await self.holder_of(hash_secret(login.token or ""))
            refusal = Refusal("bad_token", _("That token is not known here. Log in with a name."))
        if known is None:
            raise refusal
        return replace(known)


def _spent_link() -> Refusal:
    problem = _("This link has been used, or has expired. Make a new one on your other device.")
    return Refusal("bad_link", problem)
