"""Members reach only their own group, and guests only guests. So no stranger reaches a child."""

from collections.abc import Collection

from twisted_server.social.store import Circle, SocialStore
from twisted_server.translation import gettext as _
from twisted_server.wire.errors import Refusal

NOBODY = 0


def circles_of(store: SocialStore, player_id: int) -> set[Circle]:
    return store.circles([player_id])[player_id]


def within(store: SocialStore, circle: Circle, player_id: int) -> int:
    """An outsider's id becomes one that nobody has, so that no answer tells the two apart."""
    return player_id if circle in circles_of(store, player_id) else NOBODY


def check_shared(mine: Circle, theirs: Collection[Circle]) -> None:
    """For someone who is known to exist, by their link or from a room."""
    if mine in theirs:
        return
    if None in theirs:
        raise Refusal("not_allowed", _("You can add and invite only the members of your group."))
    raise Refusal("members_only", _("This is for the members of a group. Sign in to it first."))
