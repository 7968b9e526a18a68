from typing import Any

from django.core.management import CommandError, CommandParser

from adminsite.command import HostCommand
from adminsite.rooms import remote


class Command(HostCommand):
    help = "End the game or the countdown in a room, as the admin's End button does."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--room", required=True, metavar="CODE", help="such as main")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            self.stdout.write(
                remote.ask("end", remote.find_room(options["room"]).code, "command line")
            )
        except remote.CommandFailed as error:
            raise CommandError(error) from None
