"""Comparing a class list with a group, and adding those who are new."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from django.db import transaction
from django.utils.translation import gettext as _

from adminsite.groups.models import Group, Member
from adminsite.rooms import service_commands
from adminsite.rosters.lists.entries import Entry
from adminsite.rosters.members import add_members, bring_back, current_names
from adminsite.rosters.names import RosterError, TakenNames, checked, listing_key, with_initial
from twisted_server.wire.names import DELETED_NAME, LONGEST_NAME


class Verdict(StrEnum):
    NEW = auto()
    MEMBER = auto()
    FORMER = auto()
    DUPLICATE = auto()
    TOO_LONG = auto()
    UNUSABLE = auto()


@dataclass
class Line:
    entry: Entry
    verdict: Verdict = Verdict.NEW
    name: str = ""  # under which they would be added
    remark: str = ""
    member: Member | None = None  # who they are already, or after `add` who they have become
    has_namesake: bool = False  # on the list, or in the group


def compare(group: Group | None, entries: Sequence[Entry], initials: bool = False) -> list[Line]:
    """What importing would do. With `initials`, last names are cut short."""
    members = list(group.members.select_related("player").order_by("pk")) if group else []
    lines = [Line(entry) for entry in entries]
    _mark_duplicates(lines)
    _recognise(lines, [each for each in members if each.player.name != DELETED_NAME])
    taken = TakenNames(each.player.name for each in members if each.left_at is None)
    listed = [entry.name for entry in entries]
    # Those who will be added come first, so that a line left out uses up nobody's name.
    for line in sorted(lines, key=lambda line: line.verdict != Verdict.NEW):
        if line.verdict == Verdict.FORMER and line.member:
            line.name = line.member.player.name
        elif line.verdict != Verdict.UNUSABLE:
            name = line.entry.name
            _name(line, with_initial(name, listed) if initials else name, taken)
    return lines


def _mark_duplicates(lines: list[Line]) -> None:
    """A name twice is two pupils if anything else on their lines differs, such as an id."""
    seen: dict[tuple[str, ...], Line] = {}
    times_listed = Counter(listing_key(line.entry.name) for line in lines)
    for line in lines:
        line.has_namesake = times_listed[listing_key(line.entry.name)] > 1
        whole = tuple(cell.casefold() for cell in line.entry.cells)
        if line.entry.problem:
            line.verdict, line.remark = Verdict.UNUSABLE, line.entry.problem
        elif (first := seen.setdefault(whole, line)) is not line:
            line.verdict = Verdict.DUPLICATE
            line.remark = _("a duplicate of line {line}").format(line=first.entry.line)


def _recognise(lines: list[Line], members: list[Member]) -> None:
    """By the name under which they were first listed, or else by the one that they have now."""
    for key_of in (lambda each: each.listed_as, lambda each: listing_key(each.player.name)):
        waiting, candidates = defaultdict(list), defaultdict(list)
        for line in sorted(lines, key=lambda line: line.verdict == Verdict.DUPLICATE):
            if line.verdict in (Verdict.NEW, Verdict.DUPLICATE):
                waiting[listing_key(line.entry.name)].append(line)
        found = {line.member for line in lines}
        for member in members:
            if member not in found:
                candidates[key_of(member)].append(member)
        for key, namesakes in waiting.items():
            # If the list has fewer of this name than the group, it lacks those who have left.
            meant = sorted(candidates[key], key=lambda each: bool(each.left_at))[: len(namesakes)]
            for line, member in zip(namesakes, sorted(meant, key=lambda m: m.pk), strict=False):
                line.member = member
                line.has_namesake |= len(candidates[key]) > 1
                line.verdict = Verdict.FORMER if member.left_at else Verdict.MEMBER
                line.remark = _known_as(member, line.entry.name)


def _known_as(member: Member, listed: str) -> str:
    if member.left_at:
        return _("was removed from this group, or moved to another")
    if member.player.name == listed:
        return _("already a member")
    return _("already a member, as {name}").format(name=member.player.name)


def _name(line: Line, name: str, taken: TakenNames) -> None:
    if len(name) > LONGEST_NAME:
        if line.verdict == Verdict.NEW:
            line.verdict = Verdict.TOO_LONG
            remark = _("the name is too long: it has {length} characters, and {longest} fit")
            line.remark = remark.format(length=len(name), longest=LONGEST_NAME)
        name = with_initial(name)
    try:
        line.name = taken.take(checked(name))
    except RosterError as error:
        line.verdict, line.remark = Verdict.UNUSABLE, str(error)
        return
    if line.verdict == Verdict.NEW and line.name != name:
        line.remark = _("another pupil has this name, so it gets a number")


@transaction.atomic
def add(group: Group, lines: Sequence[Line], by: str) -> None:
    """Former members return, and every other line becomes a new one.

    Lock the group before the `compare` that made these lines.
    """
    taken = TakenNames(current_names(group))
    new = []
    for line in lines:
        line.name = taken.take(line.name)
        if line.verdict == Verdict.FORMER and line.member:
            bring_back(line.member, line.name, by)
        else:
            new.append(line)
    listed = [line.entry.name for line in new]
    added = add_members(group, [line.name for line in new], listed)
    for line, member in zip(new, added, strict=True):
        line.member = member
    if lines:
        service_commands.refresh_group(group.code, by)
