"""An invitation is pending, and then exactly one of open, declined, cancelled or expired."""

from collections.abc import Callable

from twisted_server.social import circles
from twisted_server.social.store import (
    Circle,
    Invitation,
    InvitationState,
    Person,
    SocialChanges,
    SocialStore,
)
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop
from twisted_server.wire.errors import Refusal

MOST_PENDING = 10  # from one sender

_ENDINGS: dict[InvitationState, str] = {
    "open": gettext_noop("This invitation has been accepted already."),
    "declined": gettext_noop("This invitation has been declined."),
    "cancelled": gettext_noop("This invitation has been cancelled."),
    "expired": gettext_noop("This invitation has expired."),
}


def invitable(store: SocialStore, sender_id: int, player_id: int) -> Person:
    if player_id == sender_id:
        raise Refusal("yourself", _("You cannot invite yourself."))
    for tie in store.ties(sender_id, player_id):
        if tie.standing == "contact":
            return tie.other
    raise Refusal("not_a_contact", _("You can invite only a contact. Send anyone else a link."))


def send(store: SocialStore, invitation: Invitation, now: int) -> SocialChanges:
    sender_id, invited = invitation.sender.player_id, invitation.invited
    pending = [
        each for each in store.invitations(sender_id, now) if each.state_at(now) == "pending"
    ]
    for each in pending:
        if invited and invited.player_id in each.parties:
            if each.sender.player_id == sender_id:
                problem = _("You have invited %(name)s already.")
            else:
                problem = _("%(name)s has invited you. Answer that first.")
            raise Refusal("already_invited", problem % {"name": invited.name})
    if sum(each.sender.player_id == sender_id for each in pending) >= MOST_PENDING:
        problem = _("You have %(most)d invitations out. Cancel one first.")
        raise Refusal("too_many", problem % {"most": MOST_PENDING})
    store.put(invitation)
    return SocialChanges(invitations=[invitation])


def find(
    store: SocialStore, id_or_link: int | str, player_id: int | None, circle: Circle
) -> Invitation:
    """An id serves only the invitation's own parties. A link serves anyone in its circle."""
    invitation = store.invitation(id_or_link)
    if isinstance(id_or_link, str):
        if invitation is None:
            raise Refusal("bad_link", _("This link is not valid. Check that it was copied whole."))
    elif invitation is None or player_id not in invitation.parties or invitation.circle != circle:
        raise Refusal("no_such_invitation", _("You have no such invitation."))
    circles.check_shared(circle, [invitation.circle])
    return invitation


def accept(
    store: SocialStore, invitation: Invitation, me: Person, now: int, make_room: Callable[[], str]
) -> SocialChanges:
    _check_pending(invitation, now)
    if me.player_id == invitation.sender.player_id:
        raise Refusal("yourself", _("This is your own invitation. Send its link to someone else."))
    ties = store.ties(me.player_id, invitation.sender.player_id)
    has_left = invitation.circle not in circles.circles_of(store, invitation.sender.player_id)
    if has_left or any(tie.theirs == "blocks" for tie in ties):
        # A refusal would give the block away. This looks as if the sender had just cancelled.
        return _end(store, invitation, "cancelled")
    invitation.accepted_by, invitation.room = me, make_room()
    return _end(store, invitation, "open")


def decline(
    store: SocialStore, invitation: Invitation, player_id: int | None, now: int
) -> SocialChanges:
    _check_pending(invitation, now)
    if player_id == invitation.sender.player_id:
        raise Refusal("yourself", _("This is your own invitation. You can cancel it."))
    return _end(store, invitation, "declined")


def cancel(store: SocialStore, invitation: Invitation, player_id: int, now: int) -> SocialChanges:
    if player_id != invitation.sender.player_id:
        raise Refusal("no_such_invitation", _("Only its sender can cancel an invitation."))
    _check_pending(invitation, now)
    return _end(store, invitation, "cancelled")


def expire(store: SocialStore, now: int) -> SocialChanges:
    overdue = store.overdue(now)
    for invitation in overdue:
        _end(store, invitation, "expired")
    return SocialChanges(invitations=overdue)


def ended(state: InvitationState) -> Refusal:
    return Refusal("invitation_ended", _(_ENDINGS[state]))


def _check_pending(invitation: Invitation, now: int) -> None:
    if (state := invitation.state_at(now)) != "pending":
        raise ended(state)


def _end(store: SocialStore, invitation: Invitation, state: InvitationState) -> SocialChanges:
    invitation.state = state
    store.put(invitation)
    return SocialChanges(invitations=[invitation])
