from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from adminsite.banks.generating import GENERATED_VARIANTS, MOST_AT_ONCE, generate_puzzles
from adminsite.banks.stock import BankError, bank_to_fill
from adminsite.common.command import HostCommand, progress_bar
from twisted_server.arguments import whole_number
from twisted_server.puzzles.puzzle import DIFFICULTIES, KINDS


class Command(HostCommand):
    help = gettext_noop("Add new puzzles of one grade to a bank, using every core.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--bank", required=True, metavar="NAME", help=_("made if it is new"))
        parser.add_argument(
            "--count", required=True, type=whole_number(1, MOST_AT_ONCE), metavar="N"
        )
        parser.add_argument(
            "--kind", type=str.lower, choices=KINDS, default="9x9", help=_("default: 9x9")
        )
        parser.add_argument(
            "--difficulty",
            type=str.lower,
            choices=DIFFICULTIES,
            default="easy",
            help=_("default: easy"),
        )
        parser.add_argument(
            "--variant",
            type=str.lower,
            choices=GENERATED_VARIANTS,
            default="classic",
            help=_("default: classic"),
        )
        parser.add_argument("--seed", metavar="S", help=_("the same seed gives the same puzzles"))

    def handle(self, *args: Any, **options: Any) -> None:
        order = {name: options[name] for name in ("count", "kind", "difficulty", "variant", "seed")}
        try:
            with progress_bar(_("Generating")) as progress:
                summary = generate_puzzles(
                    bank_to_fill(options["bank"]), progress=progress, **order
                )
        except BankError as error:
            raise CommandError(error) from None
        self.stdout.write(summary)
