"""A place in a long text, of which only enough for the next entry is held."""

import re
from collections.abc import Iterable

from twisted_server.puzzles.formats.reading.decoding import LONGEST_ENTRY


class Cursor:
    def __init__(self, chunks: Iterable[str]) -> None:
        self._chunks = iter(chunks)
        self.text = ""
        self.at = 0
        self.line = 1
        self.move_to(0)

    @property
    def is_at_end(self) -> bool:
        return self.at == len(self.text)

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.at)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := self.match(pattern):
            self.move_to(found.end())
        return found

    def take_line(self, beyond: int | None = None) -> str:
        """Up to the first line end after `beyond`. Too long a line still is, but is cut short."""
        start, end = self.at, self.text.find("\n", beyond or self.at)
        taken = self.text[start : end if end >= 0 else None]
        while end < 0 and not self.is_at_end:
            self.move_to(len(self.text))
            end = self.text.find("\n", self.at)
        if end >= 0:
            self.move_to(end + 1)
        return taken

    def move_to(self, at: int) -> None:
        self.line += self.text.count("\n", self.at, at)
        self.at = at
        while len(self.text) - self.at <= LONGEST_ENTRY:
            if (chunk := next(self._chunks, None)) is None:
                break
            self.text, self.at = self.text[self.at :] + chunk, 0
