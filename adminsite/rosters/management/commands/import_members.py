import io
import json
import sys
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from adminsite.common.command import HostCommand
from adminsite.common.locks import exclusive
from adminsite.common.storable import storable
from adminsite.groups.models import Group
from adminsite.rosters import importing
from adminsite.rosters.creating import create_group
from adminsite.rosters.importing import Line, Verdict
from adminsite.rosters.lists.entries import entries_of
from adminsite.rosters.lists.layout import best_table, guess_layout
from adminsite.rosters.lists.tables import Table, read_tables
from adminsite.rosters.members import lock
from adminsite.rosters.unlisted import unlisted
from twisted_server.puzzles.formats import MAX_BYTES, UnreadableFile

_BY = "import_members"


class Command(HostCommand):
    help = gettext_noop("Add the new names of a class list to a group, and print their PINs.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help=_("text, CSV or .xlsx; - for the input"))
        parser.add_argument(
            "--group", required=True, metavar="NAME", help=_("or its code; made if it is new")
        )
        parser.add_argument("--sheet", metavar="TITLE", help=_("which one of a workbook's"))
        parser.add_argument("--json", action="store_true", help=_("print the report as JSON"))

    def handle(self, *args: Any, **options: Any) -> None:
        name = " ".join(storable(options["group"]).split())
        if not 0 < len(name) <= Group.LONGEST_NAME:
            problem = _("A group's name is 1 to {longest} characters.")
            raise CommandError(problem.format(longest=Group.LONGEST_NAME))
        table = self._table(_read(options["file"]), options["sheet"])
        layout = guess_layout(table)
        entries = entries_of(table, layout)
        with exclusive("import-members"), transaction.atomic():
            group = _find(name)
            lines = importing.compare(group, entries)
            if new := [line for line in lines if line.verdict == Verdict.NEW]:
                group = group or create_group(name)
                importing.add(group, new, _BY)
        if options["json"]:
            self._print_json(group, lines)
        else:
            titles = [row.line for row in table.rows if row.line < layout.first_line]
            self._print(group, lines, titles)
        if not any(map(_is_in, lines)):
            raise CommandError(_("The list has no usable names, so nothing was added."))

    def _table(self, tables: list[Table], title: str | None) -> Table:
        titles = [table.title for table in tables]
        if title is not None:
            if title not in titles:
                raise CommandError(_('The file has no sheet "{title}".').format(title=title))
            return tables[titles.index(title)]
        table = tables[best_table(tables)]
        if len(tables) > 1:
            note = _('Only the sheet "{title}" is read. Choose with --sheet among: {titles}.')
            self.stderr.write(note.format(title=table.title, titles=", ".join(titles)))
        return table

    def _print_json(self, group: Group | None, lines: list[Line]) -> None:
        members = [line.member for line in lines if line.member and _is_in(line)]
        report = {
            "code": group and group.code,
            "members": [
                {"player_id": each.player_id, "name": each.player.name, "pin": each.pin}
                for each in members
            ],
            "rejected": [
                {"line": line.entry.line, "reason": _reason(line)}
                for line in lines
                if not _is_in(line)
            ],
        }
        self.stdout.write(json.dumps(report, ensure_ascii=False))

    def _print(self, group: Group | None, lines: list[Line], titles: list[int]) -> None:
        for number in titles:
            self.stdout.write(_("Line {line}: taken as a title or headings").format(line=number))
        for line in lines:
            if line.member and _is_in(line):
                remark = f"  ({line.remark})" if line.remark else ""
                self.stdout.write(f"{line.member.pin}  {line.member.player.name}{remark}")
            else:
                text = _("Line {line}: {reason}")
                self.stdout.write(text.format(line=line.entry.line, reason=_reason(line)))
        for members, lacking in unlisted(group, lines):
            names = ", ".join(member.player.name for member in members)
            if len(members) > 1:
                names = _("{count} of {names}").format(count=lacking, names=names)
            self.stdout.write(_("Not on the list, and still in the group: {who}").format(who=names))
        if group:
            added = sum(line.verdict == Verdict.NEW for line in lines)
            text = _("Added to {group}: {added}. Its code is {code}.")
            self.stdout.write(text.format(group=group, added=added, code=group.code))


def _is_in(line: Line) -> bool:
    return line.verdict in (Verdict.NEW, Verdict.MEMBER)


def _reason(line: Line) -> str:
    if line.verdict == Verdict.DUPLICATE:
        return _("{remark}; for a second pupil, add an initial").format(remark=line.remark)
    return line.remark


def _read(name: str) -> list[Table]:
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            return read_tables(io.BytesIO(file.read(MAX_BYTES + 1)))  # a pipe cannot seek
    except OSError as error:
        raise CommandError(
            _("Cannot read {name}: {cause}.").format(name=name, cause=error.strerror)
        ) from None
    except UnreadableFile as error:
        raise CommandError(
            _("Cannot read {name}: {error}").format(name=name, error=error)
        ) from None


def _find(name: str) -> Group | None:
    """The group stays locked until the transaction ends.

    Names are compared here, since SQLite knows the case of ASCII letters only.
    """
    wanted = name.casefold()
    found = [each for each in Group.objects.all() if wanted in (each.name.casefold(), each.code)]
    if len(found) > 1:
        problem = _("Several groups have that name. Give one's code instead: {codes}.")
        raise CommandError(problem.format(codes=", ".join(each.code for each in found)))
    lock(*(each.pk for each in found))
    return found[0] if found else None
