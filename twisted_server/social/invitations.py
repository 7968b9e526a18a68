"""An invitation is pending, and then exactly one of open, declined, cancelled or expired."""

from collections.abc import Callable

from twisted_server.social.book import Book, Invitation, InvitationState, News, Person
from twisted_server.wire.errors import Refusal

MOST_PENDING = 10  # from one sender

_ENDINGS: dict[InvitationState, str] = {
    "open": "This invitation has been accepted already.",
    "declined": "This invitation has been declined.",
    "cancelled": "This invitation has been cancelled.",
    "expired": "This invitation has expired.",
}


def invitable(book: Book, sender_id: int, player_id: int) -> Person:
    if player_id == sender_id:
        raise Refusal("yourself", "You cannot invite yourself.")
    for tie in book.ties(sender_id, player_id):
        if tie.standing == "contact":
            return tie.other
    raise Refusal("not_a_contact", "You can invite only a contact. Send anyone else a link.")


def send(book: Book, invitation: Invitation, now: int) -> News:
    sender_id, invited = invitation.sender.player_id, invitation.invited
    pending = [each for each in book.invitations(sender_id, now) if each.state_at(now) == "pending"]
    for each in pending:
        if invited and invited.player_id in each.parties:
            if each.sender.player_id == sender_id:
                raise Refusal("already_invited", f"You have invited {invited.name} already.")
            raise Refusal("already_invited", f"{invited.name} has invited you. Answer that first.")
    if sum(each.sender.player_id == sender_id for each in pending) >= MOST_PENDING:
        raise Refusal("too_many", f"You have {MOST_PENDING} invitations out. Cancel one first.")
    book.put(invitation)
    return News(invitations=[invitation])


def find(book: Book, id_or_link: int | str, player_id: int | None) -> Invitation:
    """An id serves only the invitation's own parties. A link serves whoever holds it."""
    invitation = book.invitation(id_or_link)
    if isinstance(id_or_link, str):
        if invitation is None:
            raise Refusal("bad_link", "This link is not valid. Check that it was copied whole.")
    elif invitation is None or player_id not in invitation.parties:
        raise Refusal("no_such_invitation", "You have no such invitation.")
    return invitation


def accept(
    book: Book, invitation: Invitation, me: Person, now: int, make_room: Callable[[], str]
) -> News:
    _check_pending(invitation, now)
    if me.player_id == invitation.sender.player_id:
        raise Refusal("yourself", "This is your own invitation. Send its link to someone else.")
    ties = book.ties(me.player_id, invitation.sender.player_id)
    if any(tie.theirs == "blocks" for tie in ties):
        # A refusal would give the block away. This looks as if the sender had just cancelled.
        return _end(book, invitation, "cancelled")
    invitation.accepted_by, invitation.room = me, make_room()
    return _end(book, invitation, "open")


def decline(book: Book, invitation: Invitation, player_id: int | None, now: int) -> News:
    _check_pending(invitation, now)
    if player_id == invitation.sender.player_id:
        raise Refusal("yourself", "This is your own invitation. You can cancel it.")
    return _end(book, invitation, "declined")


def cancel(book: Book, invitation: Invitation, player_id: int, now: int) -> News:
    if player_id != invitation.sender.player_id:
        raise Refusal("no_such_invitation", "Only its sender can cancel an invitation.")
    _check_pending(invitation, now)
    return _end(book, invitation, "cancelled")


def expire(book: Book, now: int) -> News:
    overdue = book.overdue(now)
    for invitation in overdue:
        _end(book, invitation, "expired")
    return News(invitations=overdue)


def ended(state: InvitationState) -> Refusal:
    return Refusal("invitation_ended", _ENDINGS[state])


def _check_pending(invitation: Invitation, now: int) -> None:
    if (state := invitation.state_at(now)) != "pending":
        raise ended(state)


def _end(book: Book, invitation: Invitation, state: InvitationState) -> News:
    invitation.state = state
    book.put(invitation)
    return News(invitations=[invitation])
