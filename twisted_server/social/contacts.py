"""Asking, agreeing, removing and blocking."""

from collections import Counter

from twisted_server.social.book import Book, News, Person, Stance, Tie
from twisted_server.wire.errors import Refusal

MOST_CONTACTS = 200
MOST_UNANSWERED = 50  # from one player, and to one player
MOST_BLOCKED = 500


def add(book: Book, me: Person, other_id: int, introduced: bool) -> News:
    """Ask, or agree if the other has asked. Only those who have been `introduced` may ask."""
    tie = _tie(book, me, other_id)
    if tie.mine == "wants":
        return News()
    if not (introduced or tie.theirs == "wants"):
        raise Refusal("no_such_player", "Add someone who is in your room, or use their link.")
    mine = Counter(each.standing for each in book.ties(me.player_id))
    if mine["contact"] + mine["asked"] >= MOST_CONTACTS:
        raise Refusal("too_many", f"You may have {MOST_CONTACTS} contacts. Remove one first.")
    if tie.theirs != "wants":
        if mine["asked"] >= MOST_UNANSWERED:
            raise Refusal("too_many", f"{MOST_UNANSWERED} of your requests are still unanswered.")
        if sum(each.standing == "asking" for each in book.ties(other_id)) >= MOST_UNANSWERED:
            raise Refusal("too_many", f"{tie.other.name} has too many requests to answer.")
    return _change(book, me, tie, "wants", tie.theirs)


def remove(book: Book, me: Person, other_id: int, now: int) -> News:
    """End a contact, turn down or take back a request, or lift a block."""
    tie = _tie(book, me, other_id)
    return News() if tie.standing == "none" else _part(book, me, tie, None, now)


def block(book: Book, me: Person, other_id: int, introduced: bool, now: int) -> News:
    """To the other, this looks just like `remove`."""
    tie = _tie(book, me, other_id)
    if tie.mine == "blocks":
        return News()
    if tie.standing == "none" and not introduced:
        raise Refusal("no_such_player", "Block someone who is in your room, or on your list.")
    if sum(each.mine == "blocks" for each in book.ties(me.player_id)) >= MOST_BLOCKED:
        raise Refusal("too_many", f"You may block {MOST_BLOCKED} players. Unblock one first.")
    return _part(book, me, tie, "blocks", now)


def _tie(book: Book, me: Person, other_id: int) -> Tie:
    if other_id == me.player_id:
        raise Refusal("yourself", "That is you.")
    # An id that nobody has is refused later in the same words as a stranger's.
    stranger = Tie(book.person(other_id) or Person(other_id, ""), None, None)
    return next(iter(book.ties(me.player_id, other_id)), stranger)


def _part(book: Book, me: Person, tie: Tie, mine: Stance | None, now: int) -> News:
    news = _change(book, me, tie, mine, "blocks" if tie.theirs == "blocks" else None)
    for invitation in book.invitations(me.player_id, now):
        if invitation.state_at(now) == "pending" and tie.other.player_id in invitation.parties:
            invitation.state = "cancelled"
            book.put(invitation)
            news.invitations.append(invitation)
    return news


def _change(book: Book, me: Person, tie: Tie, mine: Stance | None, theirs: Stance | None) -> News:
    """Each side hears only if what it may know has changed."""
    other = tie.other
    book.set_stance(me.player_id, other.player_id, mine)
    book.set_stance(other.player_id, me.player_id, theirs)
    sides = [
        (me.player_id, tie, Tie(other, mine, theirs)),
        (other.player_id, Tie(me, tie.theirs, tie.mine), Tie(me, theirs, mine)),
    ]
    return News([(whose, new) for whose, old, new in sides if old.standing != new.standing])
