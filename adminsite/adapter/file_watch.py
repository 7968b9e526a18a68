"""Notices that the SQLite file is cut short or removed while the service runs.

SQLite itself would go on for a while, from its cache and its log, and call each commit safe.
"""

from pathlib import Path

from django.utils.translation import gettext as _

from adminsite.config import databases, intactness


class FileWatch:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._size = 0
        self.loss = ""  # what has happened, and what to do

    def check(self) -> None:
        try:
            size = self._file.stat().st_size
        except FileNotFoundError:
            size = 0
        has_shrunk, self._size = size < self._size, size
        # A VACUUM makes it smaller too.
        if has_shrunk and not (size and intactness.is_whole(self._file)):
            text = _("{file} has been cut short or removed. {advice}")
            self.loss = text.format(file=self._file, advice=databases.how_to_restore())
