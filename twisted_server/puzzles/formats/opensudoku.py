"""OpenSudoku's XML collections, versions 1 and 2."""

import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException
from defusedxml.expatreader import DefusedExpatParser

from twisted_server.puzzles.formats.cells import puzzle_from
from twisted_server.puzzles.formats.decoding import text_chunks
from twisted_server.puzzles.formats.outcomes import Outcome, UnreadableFile, attempt
from twisted_server.puzzles.puzzle import InvalidPuzzle, Puzzle
from twisted_server.translation import gettext as _

_VERSION = re.compile(r"\s*version:\s*\d+\s*", re.IGNORECASE)
_LONGEST_WITHOUT_GAME = 2**20  # characters; this bounds what the parser has to hold


def read_opensudoku(file: BinaryIO) -> Iterator[Outcome]:
    # A first pass finds any damage, before half of the file has been handed on.
    if not sum(1 for _game in _games(text_chunks(file))):
        raise _not_opensudoku()
    for line, data in _games(text_chunks(file)):
        yield attempt(line, _parse_game, data)


class _GameCollector(ContentHandler):
    def __init__(self, parser: DefusedExpatParser) -> None:
        super().__init__()
        self._parser = parser
        self.games: list[tuple[int, str]] = []

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        if name.rpartition(":")[2].lower() == "game":
            data = {key.lower(): value for key, value in attrs.items()}.get("data", "")
            self.games.append((self._parser.getLineNumber(), data))


def _games(chunks: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each game's line and data."""
    parser = DefusedExpatParser()
    collector = _GameCollector(parser)
    parser.setContentHandler(collector)
    since_game = 0
    try:
        for chunk in _from_first_tag(chunks):
            parser.feed(chunk)
            since_game = 0 if collector.games else since_game + len(chunk)
            if since_game > _LONGEST_WITHOUT_GAME:
                raise _not_opensudoku()
            yield from collector.games
            collector.games.clear()
        parser.close()
        yield from collector.games
    except SAXParseException as error:
        raise UnreadableFile(
            _("the XML is broken on line %(line)s (%(cause)s); mend it, or export it again")
            % {"line": error.getLineNumber(), "cause": error.getMessage()}
        ) from error
    except DefusedXmlException as error:
        raise UnreadableFile(
            _("the XML declares entities or refers to other files; remove its DOCTYPE")
        ) from error


def _from_first_tag(chunks: Iterable[str]) -> Iterator[str]:
    """Blank out any title and the declaration, which XML allows at the very start only."""
    rest = iter(chunks)
    yield re.sub(
        r"\A[^<]*|<\?xml\s[^<>]*>", lambda found: "\n" * found[0].count("\n"), next(rest, "")
    )
    yield from rest


def _parse_game(data: str) -> Puzzle:
    version = _VERSION.match(data)
    if not version:
        return puzzle_from("".join(data.split()))
    parts = [part.strip() for part in data[version.end() :].strip().removesuffix("|").split("|")]
    values, editable = parts[0::3], parts[2::3]
    if len(parts) % 3 or not set(editable) <= {"0", "1"}:
        raise InvalidPuzzle(_("its cells are not all of the form value|notes|editable|"))
    return puzzle_from(
        [value if flag == "0" else "" for value, flag in zip(values, editable, strict=True)]
    )


def _not_opensudoku() -> UnreadableFile:
    return UnreadableFile(_("this XML has no OpenSudoku games; save the puzzles as text or CSV"))
