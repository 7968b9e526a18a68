from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from adminsite.banks.stock import BankError, find_bank
from adminsite.common.command import HostCommand
from adminsite.rooms import service_commands
from twisted_server.arguments import whole_number


class Command(HostCommand):
    help = gettext_noop("Start a game in a room, as the admin's Start button does.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--room", required=True, metavar="CODE", help=_("such as main"))
        parser.add_argument(
            "--bank", metavar="NAME", help=_("draw from this bank, at any difficulty")
        )
        parser.add_argument(
            "--duration",
            type=whole_number(1, 86_400),
            metavar="SECONDS",
            help=_("for this game, in place of the room's own"),
        )

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            room = service_commands.find_room(options["room"])
            bank = None if options["bank"] is None else find_bank(options["bank"])
            outcome = service_commands.send_and_wait(
                "start",
                room.code,
                "command line",
                bank_id=bank.pk if bank else None,
                duration_s=options["duration"],
            )
        except (service_commands.CommandFailed, BankError) as error:
            raise CommandError(error) from None
        self.stdout.write(outcome)
        if warning := service_commands.stock_warning(room, bank):
            self.stderr.write(warning, self.style.WARNING)
