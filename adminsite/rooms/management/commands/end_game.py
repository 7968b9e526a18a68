from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from adminsite.common.command import HostCommand
from adminsite.rooms import service_commands


class Command(HostCommand):
    help = gettext_noop("End the game or the countdown in a room, as the admin's End button does.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--room", required=True, metavar="CODE", help=_("such as main"))

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            self.stdout.write(
                service_commands.send_and_wait(
                    "end", service_commands.find_room(options["room"]).code, "command line"
                )
            )
        except service_commands.CommandFailed as error:
            raise CommandError(error) from None
