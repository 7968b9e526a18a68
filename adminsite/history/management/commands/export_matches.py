from typing import Any

from django.core.management import CommandParser

from adminsite.command import HostCommand
from adminsite.history.export import WRITERS
from adminsite.history.models import Match


class Command(HostCommand):
    help = "Write every ended match, with its standings, to standard output."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--format", choices=WRITERS, default="json", help="default: json")

    def handle(self, *args: Any, **options: Any) -> None:
        for piece in WRITERS[options["format"]](Match.objects.all()):
            self.stdout.write(piece, ending="")
