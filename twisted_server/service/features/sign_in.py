"""Signing in to a group: a member by name and PIN or by card, and its projector by its key."""

from typing import Protocol

from twisted_server.service.connections.connection import Connection
from twisted_server.service.connections.router import Router
from twisted_server.service.features.identities import Identities
from twisted_server.service.features.lessons import Lessons
from twisted_server.service.features.link_text import hash_secret, link_in, new_token
from twisted_server.service.runtime.clock import Clock
from twisted_server.service.storage.database import Database
from twisted_server.service.storage.records import GroupSession, Identity
from twisted_server.translation import gettext as _
from twisted_server.wire import messages, requests
from twisted_server.wire.errors import Refusal
from twisted_server.wire.group_codes import as_group_code

PROJECTOR_NAME = "Projector"
LONGEST_TYPED = 200  # far more than any name, code or PIN


class SignInStore(Protocol):
    def describe_group(self, code: str, now: int) -> messages.Group | None: ...

    def find_by_pin(self, code: str, name: str, pin: str, now: int) -> Identity | None:
        """Counts a wrong try, and refuses any with `rate_limited` while there are too many."""

    def find_by_card(self, card: str, now: int) -> Identity | None: ...

    def find_projector_session(self, code: str, key: str) -> GroupSession | None: ...

    def open_session(self, player: Identity, now: int) -> bool:
        """Store the player's token. False if the group, or their place in it, has just gone.

        On shared devices, a sign-in that names its device ends the member's other tokens.
        """


class SignIn:
    def __init__(
        self,
        clock: Clock,
        database: Database[SignInStore],
        identities: Identities,
        lessons: Lessons,
    ) -> None:
        self._clock = clock
        self._database = database
        self._identities = identities
        self._lessons = lessons

    def register(self, router: Router) -> None:
        router.add(requests.GetGroup, self._describe, before_login=True)

    async def identify(self, login: requests.Login) -> Identity:
        """The player that a login which `signs_in` would be. It has no token yet."""
        if login.card is not None:
            return await self._by_card(link_in(login.card), login.group)
        if login.group is None:
            raise Refusal("bad_message", _("A pin or a projector_key needs the group's code."))
        if login.projector_key is not None:
            return await self._as_projector(login.group, login.projector_key)
        code, name, pin = (
            (each or "")[:LONGEST_TYPED] for each in (login.group, login.name, login.pin)
        )
        now = self._clock.now()
        member = await self._database.run(lambda store: store.find_by_pin(code, name, pin, now))
        if member is None:
            raise Refusal("bad_pin", _("That name or PIN is not right."))
        return member

    async def issue_token(self, player: Identity) -> str:
        """It is stored at once and not with a commit, so that signing everyone out finds it."""
        token, now = new_token(), self._clock.now()
        player.token_hash = hash_secret(token)
        if not await self._database.run(lambda store: store.open_session(player, now)):
            raise Refusal("members_only", _("You are no longer in this group."))
        player.is_stored = True
        return token

    async def _by_card(self, card: str, code: str | None) -> Identity:
        now = self._clock.now()
        member = await self._database.run(lambda store: store.find_by_card(card, now))
        if member is None or not is_in_group(member, code):
            raise Refusal("bad_link", _("This card is not valid. Ask your host for a new one."))
        return member

    async def _as_projector(self, code: str, key: str) -> Identity:
        session = await self._database.run(lambda store: store.find_projector_session(code, key))
        if session is None:
            problem = _("This projector link is not valid. Open it from the group's page.")
            raise Refusal("bad_link", problem)
        player_id = await self._identities.new_id()
        return Identity(player_id, PROJECTOR_NAME, bot=True, name_locked=True, session=session)

    async def _describe(self, connection: Connection, request: requests.GetGroup) -> None:
        code, now = request.code, self._clock.now()
        group = await self._database.run(lambda store: store.describe_group(code, now))
        if group is None:
            raise Refusal("no_such_room", _("There is no group with this code."))
        if request.token is not None:
            await self._check_signed_in(request.token, group.code)
        connection.send(group)

    async def _check_signed_in(self, token: str, code: str) -> None:
        holder = await self._identities.holder_of(hash_secret(token))
        if holder is None or not is_in_group(holder, code):
            raise Refusal("bad_token", _("You have not signed in to this group."))
        await self._lessons.check_not_over(holder)


def signs_in(login: requests.Login) -> bool:
    if (login.card, login.pin, login.projector_key) != (None, None, None):
        return True
    return login.group is not None and login.token is None and login.link is None


def is_in_group(player: Identity, code: str | None) -> bool:
    """True if no group is named."""
    if code is None:
        return True
    session = player.session
    return session is not None and session.membership.code.lower() == as_group_code(code)
