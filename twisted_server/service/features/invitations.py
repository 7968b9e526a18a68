"""Sending, cancelling and declining an invitation. `duels` sees to accepting one."""

from collections.abc import Callable

from twisted_server.games.modes import MODES
from twisted_server.games.needs import Needs, needs_of_settings
from twisted_server.service.connections.connection import Connection
from twisted_server.service.connections.router import Router
from twisted_server.service.features.invitation_expiry import InvitationExpiry
from twisted_server.service.features.link_text import link_in, new_link
from twisted_server.service.features.presence import Presence
from twisted_server.service.features.social_feed import SocialFeed, SocialTransactions, person
from twisted_server.service.rooms.own_settings import check_playable
from twisted_server.service.runtime.clock import Clock
from twisted_server.service.storage.database import Database
from twisted_server.social import circles, invitations
from twisted_server.social.store import Invitation, SocialChanges, SocialStore
from twisted_server.translation import gettext as _
from twisted_server.wire import requests
from twisted_server.wire.errors import Refusal

_DUEL_SETTINGS = {"seats": 2, "public": False, "late_join": True}


class Invitations:
    def __init__(
        self,
        clock: Clock,
        database: Database[SocialTransactions],
        feed: SocialFeed,
        presence: Presence,
        expiry: InvitationExpiry,
        lifetime_ms: int,
    ) -> None:
        self._clock = clock
        self._database = database
        self._feed = feed
        self._presence = presence
        self._expiry = expiry
        self._lifetime_ms = lifetime_ms

    def register(self, router: Router) -> None:
        router.add(requests.Invite, self._invite)
        router.add(requests.CancelInvitation, self._cancel)
        router.add(requests.Decline, self._decline, before_login=True)

    async def _invite(self, connection: Connection, request: requests.Invite) -> None:
        me, mode = person(connection), MODES[request.mode]
        settings = mode.settings((request.settings or {}) | _DUEL_SETTINGS)
        check_playable(mode, settings, connection.abilities)
        invited_id, now = request.player_id, self._clock.now()
        denial = self._denial(invited_id, needs_of_settings(mode, settings))
        invitation = Invitation(
            link=new_link(),
            sender=me,
            invited=None,
            mode=mode.name,
            settings=settings,
            expires_at=now + self._lifetime_ms,
            sent_from=connection.room.code if connection.room else None,
            sender_saves=request.save,
            circle=connection.group_id,
        )

        def send(social: SocialStore) -> SocialChanges:
            if invited_id is not None:
                other_id = circles.within(social, invitation.circle, invited_id)
                invitation.invited = invitations.invitable(social, me.player_id, other_id)
            if denial:  # it shows that the player is online, which only a contact may know
                raise denial
            return invitations.send(social, invitation, now)

        await self._apply(send)
        self._expiry.check_by(invitation.expires_at)

    async def _cancel(self, connection: Connection, request: requests.CancelInvitation) -> None:
        player_id, circle = connection.me.player_id, connection.group_id

        def cancel(social: SocialStore) -> SocialChanges:
            invitation = invitations.find(social, request.invitation_id, player_id, circle)
            return invitations.cancel(social, invitation, player_id, self._clock.now())

        await self._apply(cancel)

    async def _decline(self, connection: Connection, request: requests.Decline) -> None:
        """With a link this needs no login, which would take the identity from a playing tab."""
        is_anonymous = connection.player is None and request.link is not None
        player_id = None if is_anonymous else connection.me.player_id
        key, circle = id_or_link(request), connection.group_id

        def decline(social: SocialStore) -> SocialChanges:
            invitation = invitations.find(social, key, player_id, circle)
            return invitations.decline(social, invitation, player_id, self._clock.now())

        await self._apply(decline)

    async def _apply(self, rule: Callable[[SocialStore], SocialChanges]) -> None:
        self._feed.publish(await self._database.run(lambda store: store.with_social(rule)))

    def _denial(self, player_id: int | None, needs: Needs) -> Refusal | None:
        """Why the client that the player is online with could not play this."""
        status = None if player_id is None else self._presence.status_of(player_id)
        if status is None or not (lacking := status.abilities.lacking(needs)):
            return None
        names = {"name": status.name, "lacking": lacking}
        if not status.abilities.kinds:
            return Refusal(
                "cannot_invite", _("%(name)s's client does not take invitations.") % names
            )
        problem = _("%(name)s's client cannot show %(lacking)s.") % names
        return Refusal("unsupported_kind", problem)


def id_or_link(request: requests.Accept | requests.Decline) -> int | str:
    if request.link is not None:
        return link_in(request.link)
    if request.invitation_id is None:
        raise Refusal("bad_message", _("Name the invitation, by invitation_id or by link."))
    return request.invitation_id
