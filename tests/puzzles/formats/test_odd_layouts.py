import io
import re

import pytest

from tests.support.puzzles import as_line, samples
from twisted_server.puzzles.formats import Found, read_puzzles

GRADED = samples(count=2, difficulty="hard")
GOOD, OTHER = map(as_line, GRADED)


def read(*lines):
    return list(read_puzzles(io.BytesIO("\n".join(lines).encode())))


def rows(line):
    return re.findall(".{9}", line)


@pytest.mark.parametrize("blank", "Oo #+")
def test_a_line_with_blanks_that_we_do_not_read_is_rejected_by_its_symbol(blank):
    found, rejected = read(GOOD, OTHER.replace(".", blank))
    assert (type(found), rejected.line, repr(blank) in rejected.reason) == (Found, 2, True)


@pytest.mark.parametrize("blank", "Oo#")
def test_a_grid_with_such_blanks_does_not_vanish(blank):
    first, *rejected = read(*rows(GOOD), "", *rows(OTHER.replace(".", blank)))
    assert first.puzzle == GRADED[0].puzzle
    assert rejected and all(each.line > 10 and each.reason for each in rejected)


def test_a_markdown_table_with_lettered_columns_is_read():
    table = ["ABCDEFGHI", ["---"] * 9, *rows(GOOD.replace(".", " "))]
    (found,) = read(*(f"| {' | '.join(row)} |" for row in table))
    assert found.puzzle == GRADED[0].puzzle


def test_grids_side_by_side_are_rejected_as_that():
    (rejected,) = read(*(f"{a}   {b}" for a, b in zip(rows(GOOD), rows(OTHER), strict=True)))
    assert "side by side" in rejected.reason
