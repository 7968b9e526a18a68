"""OpenSudoku's XML collections, versions 1 and 2."""

import re
from collections.abc import Iterable, Iterator
from typing import BinaryIO, NamedTuple
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

from defusedxml import DefusedXmlException
from defusedxml.expatreader import DefusedExpatParser

from twisted_server.puzzles.errors import InvalidPuzzle
from twisted_server.puzzles.formats.reading.cells import puzzle_from
from twisted_server.puzzles.formats.reading.decoding import text_chunks
from twisted_server.puzzles.formats.reading.fields import names_in_member
from twisted_server.puzzles.formats.reading.outcomes import UnreadableFile
from twisted_server.puzzles.formats.reading.readings import Item, Remark, attempt, under
from twisted_server.puzzles.formats.reading.rule_names import (
    Name,
    labels_other_subject,
    names_in_key,
)
from twisted_server.puzzles.puzzle import Puzzle
from twisted_server.translation import gettext as _

_VERSION = re.compile(r"\s*version:\s*\d+\s*", re.IGNORECASE)
_MOST_NAMES = 16
_LONGEST_WITHOUT_GAME = 2**20  # characters; this bounds what the parser has to hold


class _Game(NamedTuple):
    line: int
    data: str
    named: tuple[Name, ...]  # by its other attributes, and by the folders that it is in


def read_opensudoku(file: BinaryIO) -> Iterator[Item]:
    # A first pass finds any damage, before half of the file has been handed on.
    if not sum(isinstance(part, _Game) for part in _parts(text_chunks(file))):
        raise _not_opensudoku()
    title = next(text_chunks(file)).partition("<")[0]
    yield from (Remark(line, text) for line, text in enumerate(title.split("\n"), 1))
    for part in _parts(text_chunks(file)):
        if isinstance(part, _Game):
            yield from under(part.named, [attempt(part.line, _parse_game, part.data)])
        else:
            yield part


class _Collector(ContentHandler):
    def __init__(self, parser: DefusedExpatParser) -> None:
        super().__init__()
        self._parser = parser
        self._named: list[tuple[Name, ...]] = [()]  # for each open element
        self._text: list[str] = []
        self._game: _Game | None = None
        self.parts: list[_Game | Remark] = []

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        self._end_text("")
        line, is_game = self._parser.getLineNumber(), _tag(name) == "game"
        attributes = {key.lower(): value for key, value in attrs.items()}
        data = attributes.pop("data", "") if is_game else ""
        own = (name for member in attributes.items() for name in names_in_member(line, *member))
        self._named.append((*self._named[-1], *own)[-_MOST_NAMES:])
        if is_game:
            self._end_game()
            self._game = _Game(line, data, self._named[-1])
        elif self._game:  # a mark of some rule, perhaps
            marks = (Name(rule, line, is_field=True) for rule in names_in_key(_tag(name)))
            self._game = self._game._replace(named=(*self._game.named, *marks)[-_MOST_NAMES:])
        elif names_in_key(_tag(name)):
            self.parts.append(Remark(line, _tag(name)))
        # A saved game's history holds whole grids of a player's entries.
        others = (value for key, value in attributes.items() if key != "command_stack")
        self.parts += (Remark(line, value, is_heading=False) for value in others)

    def characters(self, content: str) -> None:
        self._text.append(content)

    def endElement(self, name: str) -> None:
        self._named.pop()
        self._end_text(_tag(name))
        if _tag(name) == "game":
            self._end_game()

    def _end_game(self) -> None:
        if self._game:
            self.parts.append(self._game)
        self._game = None

    def _end_text(self, tag: str) -> None:
        text, self._text = "".join(self._text), []
        if text.strip():
            line = self._parser.getLineNumber() - text.lstrip().count("\n")
            self.parts.append(Remark(line, text, is_heading=not labels_other_subject(tag)))


def _tag(name: str) -> str:
    return name.rpartition(":")[2].lower()


def _parts(chunks: Iterable[str]) -> Iterator[_Game | Remark]:
    parser = DefusedExpatParser()
    collector = _Collector(parser)
    parser.setContentHandler(collector)
    since_game = 0
    try:
        for chunk in _from_first_tag(chunks):
            parser.feed(chunk)
            has_game = any(isinstance(part, _Game) for part in collector.parts)
            since_game = 0 if has_game else since_game + len(chunk)
            if since_game > _LONGEST_WITHOUT_GAME:
                raise _not_opensudoku()
            yield from collector.parts
            collector.parts.clear()
        parser.close()
        yield from collector.parts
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
