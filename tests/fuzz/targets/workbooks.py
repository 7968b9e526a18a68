"""As `puzzles`, for the XML inside a sound ZIP. An input is a workbook's files, parted by NULs."""

import re
import warnings

from tests.fuzz.targets import puzzles
from tests.puzzles.formats.raw_workbook import parts, zipped
from tests.puzzles.formats.samples import FIRST, SIX, SMALL, line, table

LONGEST = 8 * 1024
VALUE = re.compile(rb'(?<==")(?!http|appl)[^"]*|(?<=[vt]>)[^<>]+|<c .*?</c>')
AWKWARD = [
    *b"0 1 2 -1 1.5 1e15 1e999 nan 99999 1048576 1048577 99999999999 s str b e d n".split(),
    *b"inlineStr A1 A0 Z1 XFD1 ZZZ9 A1:XFD1048576 A:A 1:1 &#10; &#9; &#133; , . One".split(),
    b"",
    b"9" * 400,
    b"x" * 500,
    line(SMALL).encode(),
]

_NAMES = list(parts(""))


def seeds():
    kinds = '<c t="s"><v>0</v></c><c s="1"><v>45000</v></c><c t="b"><v>1</v></c>'
    inline = f'<c r="A3" t="inlineStr"><is><t>{line(FIRST)[1:]}</t></is></c>'
    mixed = f'<row r="1">{kinds}</row>\n<row r="2"><c r="B2"><v>4e80</v></c></row>\n'
    for files in (
        parts(_rows(table(SMALL))),
        parts(_rows(table(SIX, "0"))),
        parts(_rows([line(SIX).replace(".", "0")]), dimension="A1:AJ1"),
        parts(f'{mixed}<row r="3">{inline}</row>', [line(FIRST)], titles=["One", "Two"]),
    ):
        yield "\0".join(files.values()).encode()


def check(data):
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as shown:
        puzzles.check(packed(data))
    assert not shown, f"a library's warning reaches the terminal: {shown[0].message}"


def packed(data):
    return zipped(dict(zip(_NAMES, data.split(b"\0"), strict=False)))


def _rows(rows):
    def cells(row, number):
        for at, value in enumerate(row):
            place = f'r="{chr(ord("A") + at)}{number}"' if at < 26 else 't="n"'
            yield f"<c {place}><v>{value}</v></c>" if value else ""

    return "\n".join(
        f'<row r="{number}">{"".join(cells(row, number))}</row>'
        for number, row in enumerate(rows, 1)
    )
