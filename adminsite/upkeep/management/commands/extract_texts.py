from contextlib import chdir
from typing import Any

from django.conf import settings
from django.core.management import CommandParser, call_command
from django.core.management.commands import makemessages

from adminsite.common.command import HostCommand
from adminsite.config import folders

# The browser game has a catalogue of its own, so only the admin's scripts are read.
SOURCES = {"django": ["adminsite", "twisted_server", "bots"], "djangojs": ["adminsite/static"]}


class Command(HostCommand):
    help = "For developers: update and compile the catalogues of texts. It needs GNU gettext."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--add", metavar="LOCALE", help="begin a catalogue, such as de or pt_BR"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        which = {"locale": [options["add"]]} if options["add"] else {"all": True}
        with chdir(folders.PACKAGES):
            for domain in SOURCES:
                call_command(
                    _MakeMessages(),
                    *("--keep-pot", "--no-obsolete", "--add-location=file"),
                    domain=domain,
                    verbosity=0,
                    **which,
                )
        with chdir(settings.LOCALE_PATHS[0]):
            call_command("compilemessages", verbosity=0)
        self.stdout.write(f"The catalogues are in {settings.LOCALE_PATHS[0]}.")


class _MakeMessages(makemessages.Command):
    """Reads only our packages, and puts all their texts into one set of catalogues."""

    def find_files(self, root: str) -> list[makemessages.TranslatableFile]:
        find = super().find_files
        files = [file for folder in SOURCES[self.domain] for file in find(folder)]
        for file in files:
            file.locale_dir = str(settings.LOCALE_PATHS[0])
        return files
