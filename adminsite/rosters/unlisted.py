"""The members whom an updated class list lacks."""

from collections.abc import Sequence
from typing import NamedTuple

from adminsite.common.alphabet import alphabetical
from adminsite.groups.models import Group, Member
from adminsite.rosters.importing import Line, Verdict
from adminsite.rosters.names import listing_key
from twisted_server.wire.names import DELETED_NAME


class Unlisted(NamedTuple):
    """One member, or else namesakes of whom the list has too few and does not say which."""

    members: list[Member]
    lacking: int = 1


def unlisted(group: Group | None, lines: Sequence[Line]) -> list[Unlisted]:
    """A list that has none of the members is one of newcomers, and lacks nobody."""
    listed = {line.member: line for line in lines if line.member and not line.member.left_at}
    if group is None or not any(line.verdict == Verdict.MEMBER for line in lines):
        return []
    current = group.members.current().exclude(player__name=DELETED_NAME)
    members = sorted(current.select_related("player"), key=lambda m: alphabetical(m.player.name))
    keys = {member: listing_key(line.entry.name) for member, line in listed.items()}
    on_list = set(keys.values())
    by_name: dict[str | int, list[Member]] = {}
    for member in members:
        is_ambiguous = member.listed_as in on_list
        key = keys.get(member) or (member.listed_as if is_ambiguous else member.pk)
        by_name.setdefault(key, []).append(member)
    found = (Unlisted(each, len(set(each) - listed.keys())) for each in by_name.values())
    return [each for each in found if each.lacking]
