"""The address in links and QR codes.

`SUDOKU_PUBLIC_URL` fixes it. Without that, a machine on several networks has several, of which the
host may choose one. That choice is about this machine, so it is kept in a file and not in the
database, which a backup takes elsewhere.
"""

from collections.abc import Mapping
from contextlib import suppress

from django.conf import settings

from adminsite.config import environment

_CHOICE_FILE, _IN_USE_FILE = "address", "address-in-use"


class PublicAddress:
    def __init__(self) -> None:
        self.offered: Mapping[str, str] = {}  # the name of each address's network, by its URL
        self._chosen = ""

    def url(self) -> str:
        """An earlier choice holds only while the machine has that address."""
        return self._chosen if self._chosen in self.offered else str(settings.PUBLIC_URL)

    def has_choice(self) -> bool:
        return len(self.offered) > 1

    def offer(self, networks: Mapping[str, str]) -> None:
        self.offered = networks
        with suppress(FileNotFoundError):
            self._chosen = (environment.data_folder() / _CHOICE_FILE).read_text("ascii", "replace")

    def choose(self, url: str) -> None:
        (environment.data_folder() / _CHOICE_FILE).write_text(url, "ascii")
        self._chosen = url
        self.note_in_use()

    def note_in_use(self) -> None:
        with suppress(OSError):  # a full disk must not keep the service from starting
            (environment.data_folder() / _IN_USE_FILE).write_text(self.url(), "utf-8")

    def url_for_command(self) -> str:
        """A command cannot know what the service listens on, except from its note."""
        noted = ""
        with suppress(OSError):
            noted = (environment.data_folder() / _IN_USE_FILE).read_text("utf-8", "replace")
        return environment.public_url() or noted or self.url()


public_address = PublicAddress()
