"""The address in links and QR codes.

`SUDOKU_PUBLIC_URL` fixes it. Without that, a machine on several networks has several, of which the
host may choose one. That choice is about this machine, so it is kept in a file and not in the
database, which a backup takes elsewhere.
"""

from collections.abc import Mapping
from contextlib import suppress

from django.conf import settings

from adminsite.config import environment

_FILE = "address"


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
            self._chosen = (environment.data_folder() / _FILE).read_text("ascii", "replace")

    def choose(self, url: str) -> None:
        (environment.data_folder() / _FILE).write_text(url, "ascii")
        self._chosen = url


public_address = PublicAddress()
