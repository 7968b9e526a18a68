import json
from argparse import ArgumentTypeError, BooleanOptionalAction
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from adminsite.banks.stock import BankError, find_bank
from adminsite.challenges.creating import create_challenge, first_puzzles, usual_ranks
from adminsite.challenges.models import LONGEST_WINDOW, Challenge
from adminsite.common.command import HostCommand
from adminsite.common.storable import storable
from adminsite.common.times import local_text
from adminsite.config.public_address import public_address
from adminsite.groups.models import Group
from twisted_server.wire.group_codes import as_group_code
from twisted_server.wire.settings import ASSISTS, LONGEST_DURATION_S

_OPTIONS = {
    "name": "--name",
    "opens_at": "--opens",
    "closes_at": "--closes",
    "points": "--points",
    "puzzles": "--points",
    "bank": "--bank",
}


class Command(HostCommand):
    help = gettext_noop("Set homework or a contest, on the first puzzles of a bank.")

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--name", required=True)
        add("--bank", required=True, metavar="NAME")
        add(
            "--closes",
            required=True,
            type=_moment,
            metavar="ISO",
            help=_("as in 2027-03-26T18:00; without an offset, in the server's time zone"),
        )
        add("--opens", type=_opening, metavar="ISO", help=_("(default: now)"))
        add(
            "--points",
            type=_points,
            metavar="10,20,50",
            help=_("a number for each puzzle (default: up to 20 puzzles, at one point each)"),
        )
        add("--duration", type=_duration, metavar="SECONDS", help=_("(default: until the close)"))
        add("--group", metavar="CODE", help=_("for its members only"))
        for option, text in (
            ("--show-conflicts", _("the board points out repeated digits (default: yes)")),
            ("--fill-candidates", _("the board can fill in all candidates (default: no)")),
            ("--clear-notes", _("a digit clears the notes that it rules out (default: yes)")),
        ):
            add(option, action=BooleanOptionalAction, help=text)
        add("--public", action="store_true", help=_("publish the results after the close"))
        add("--json", action="store_true", help=_("print the code as JSON"))

    def handle(self, *args: Any, **options: Any) -> None:
        group = None if options["group"] is None else _group(options["group"])
        challenge = Challenge(
            name=options["name"],
            group=group,
            ranks=usual_ranks(group),
            opens_at=options["opens"] or timezone.now(),
            closes_at=options["closes"],
            duration_s=options["duration"],
            is_public=options["public"],
            **{name: options[name] for name in ASSISTS if options[name] is not None},
        )
        try:
            create_challenge(
                challenge, first_puzzles(find_bank(options["bank"]), options["points"])
            )
        except BankError as error:
            raise CommandError(error) from None
        except ValidationError as error:
            faults = error.message_dict.items()
            lines = [f"{_OPTIONS.get(field, field)}: {texts[0]}" for field, texts in faults]
            raise CommandError("\n".join(lines)) from None
        if options["json"]:
            self.stdout.write(json.dumps({"code": challenge.code}))
        else:
            self.stdout.write(_report(challenge))


def _moment(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text.strip().upper())
        if timezone.is_naive(moment):
            moment = timezone.make_aware(moment)
        return moment.astimezone(UTC)
    except (ValueError, OverflowError):
        problem = _('"{text}" is not a time such as 2027-03-26T18:00 or 2027-03-26T18:00:00Z')
        raise ArgumentTypeError(problem.format(text=text)) from None


def _opening(text: str) -> datetime:
    if (moment := _moment(text)) < timezone.now() - LONGEST_WINDOW:
        problem = _("a challenge is open for at most {days} days, and that is longer ago")
        raise ArgumentTypeError(problem.format(days=LONGEST_WINDOW.days))
    return moment


def _duration(text: str) -> int:
    with suppress(ValueError):
        if 1 <= (seconds := int(text)) <= LONGEST_DURATION_S:
            return seconds
    problem = _('"{text}" is not a whole number of seconds from 1 to {most}')
    raise ArgumentTypeError(problem.format(text=text, most=LONGEST_DURATION_S))


def _points(text: str) -> list[int]:
    try:
        return [int(number) for number in text.split(",")]
    except ValueError:
        problem = _('"{text}" is not a list of whole numbers such as 10,20,50')
        raise ArgumentTypeError(problem.format(text=text)) from None


def _group(code: str) -> Group:
    if group := Group.objects.filter(code__iexact=as_group_code(storable(code).strip())).first():
        return group
    raise CommandError(_('There is no group with the code "{code}".').format(code=code))


def _report(challenge: Challenge) -> str:
    text = _("{name} is open from {opens} to {closes}.\nIts code is {code}, and its link is {link}")
    opens, closes = (  # not every console's encoding has a no-break space
        local_text(moment, challenge.time_zone).replace("\N{NO-BREAK SPACE}", " ")
        for moment in (challenge.opens_at, challenge.closes_at)
    )
    return text.format(
        name=challenge.name,
        opens=opens,
        closes=closes,
        code=challenge.code,
        link=f"{public_address.url_for_command()}/challenge/{challenge.code}",
    )
