import io
import json
import tracemalloc
import unicodedata
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.puzzles.formats.samples import (
    FIRST,
    LARGE,
    SECOND,
    SMALL,
    drawn,
    line,
    outcomes,
    read,
    rows,
    separated,
    workbook,
)
from twisted_server.puzzles.formats import MAX_BYTES, Found, UnreadableFile, read_puzzles

DOCUMENTS = {
    "lines": f"Soirée\n{line(FIRST)}",
    "grid": "\n".join(["Soirée", *drawn(FIRST, space="\u00a0")]),
    "csv": "\n".join(["Soirée", *separated(FIRST)]),
    "xml": f'<opensudoku>\n<game data="{line(FIRST)}" note="é"/></opensudoku>',
    "json": f'[\n{{"givens": "{line(FIRST)}", "note": "é"}}]',
}
ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("text", DOCUMENTS.values(), ids=DOCUMENTS)
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_encoding_and_line_ends_make_no_difference(text, encoding):
    for line_end in "\n", "\r\n", "\r":
        assert outcomes(text.replace("\n", line_end).encode(encoding)) == [Found(2, FIRST)]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_file_needs_no_letter_to_show_its_encoding(encoding):
    for puzzle in FIRST, SMALL:
        assert outcomes(line(puzzle).encode(encoding)) == [Found(1, puzzle)]


@pytest.mark.parametrize(
    ("title", "encoding"),
    [("Übung", "cp850"), ("Łatwe", "cp1250"), ("Лёгкие", "cp1251"), ("数独", "shift_jis")],
)
def test_a_title_in_another_code_page_does_no_harm(title, encoding):
    assert outcomes(f"{title}\n{line(FIRST)}".encode(encoding)) == [Found(2, FIRST)]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("comments", [0, 3000])
def test_blanks_outside_ascii_are_read_wherever_they_first_come(encoding, comments):
    dotted = "".join(str(digit or "·") for digit in FIRST.givens)
    text = f"// {'-' * 100}\n" * comments + dotted
    assert outcomes(text.encode(encoding)) == [Found(comments + 1, FIRST)]


@pytest.mark.parametrize("encodings", [("utf-8", "cp1252"), ("cp1252", "utf-8")])
def test_a_file_that_was_joined_from_two_encodings_is_read_whole(encodings):
    lines = ("".join(str(digit or "·") for digit in each.givens) + "\n" for each in (FIRST, SMALL))
    content = b"".join(map(str.encode, lines, encodings))
    assert outcomes(content) == [Found(1, FIRST), Found(2, SMALL)]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_padding_after_the_text_is_passed_over(encoding):
    content = f"Soirée\n{line(FIRST)}\n\x1a".encode(encoding)
    assert outcomes(content.ljust(512, b"\0")) == [Found(2, FIRST)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.7\n", "PDF"),
        (b"\x89PNG\r\n\x1a\n", "picture"),
        (b"\xff\xd8\xff\xe0", "picture"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", r"old \.xls"),
        (b"\x1f\x8b\x08", "unpack"),
        (b"<!DOCTYPE html><p>", "web page"),
        (bytes(range(256)), "binary"),
    ],
)
def test_other_files_are_named(content, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read(content)


def test_a_file_over_the_limit_is_refused(tmp_path):
    with (tmp_path / "huge").open("w+b") as file:
        file.truncate(MAX_BYTES + 1)
        with pytest.raises(UnreadableFile, match="64 MiB"):
            next(read_puzzles(file))


@pytest.mark.parametrize(
    "content", [b"", b"\xef\xbb\xbf", b"Dear Ann,\nno luck.\n", b"1\n2\n3\n4\n"]
)
def test_a_text_without_puzzles_gives_nothing(content):
    assert read(content) == []


def test_a_huge_line_is_rejected_and_reading_goes_on():
    rejection, found = outcomes(["1." * 500_000, line(FIRST)])
    assert rejection.line == 1
    assert found == Found(2, FIRST)


@pytest.mark.parametrize(
    "layout",
    [
        lambda count: f"{line(FIRST)}\n" * count,
        lambda count: ("\n".join(rows(FIRST)) + "\n") * count,
        lambda count: json.dumps([{"givens": line(FIRST)}] * count),
        lambda count: "<opensudoku>" + f'<game data="{line(FIRST)}"/>' * count + "</opensudoku>",
    ],
    ids=["lines", "grids", "json", "xml"],
)
def test_the_first_puzzle_comes_without_holding_the_file(layout):
    file = io.BytesIO(layout(30_000).encode())
    read(line(FIRST))  # imports the libraries, which are not to be counted
    tracemalloc.start()
    try:
        first = next(read_puzzles(file))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert first.puzzle == FIRST
    assert peak < len(file.getvalue()) / 2


INTACT = [text.encode() for text in DOCUMENTS.values()] + [workbook([[line(FIRST)]])]
LINES = [*rows(SMALL), *rows(LARGE), *drawn(SECOND), *separated(FIRST), line(SMALL), "", ",,,,"]


@st.composite
def damaged_files(draw):
    content = draw(st.sampled_from(INTACT))
    at = draw(st.integers(0, len(content)))
    return content[:at] + draw(st.binary(max_size=4)) + content[at + draw(st.integers(0, 4)) :]


@settings(max_examples=400, deadline=None)
@given(
    st.binary()
    | damaged_files()
    | st.text('0123456789.,;|-"[]{}:#xj_a \n\t').map(str.encode)
    | st.lists(st.sampled_from(LINES), max_size=60).map(lambda lines: "\n".join(lines).encode())
)
def test_any_bytes_give_outcomes_or_a_refusal(content):
    with suppress(UnreadableFile):
        for outcome in outcomes(content):
            assert outcome.line >= 1
            if isinstance(outcome, Found):
                puzzle = outcome.puzzle
                assert len(puzzle.givens) == len(puzzle.regions) == puzzle.size**2
                assert max(puzzle.givens) <= puzzle.size
            else:
                assert outcome.reason.isprintable()


def test_a_pile_of_accents_is_normalised_in_short_pieces(monkeypatch):
    lengths, normalize = [], unicodedata.normalize

    def measured(form, text):
        lengths.append(len(text))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", measured)
    assert read(["\u0f73" * 16_000]) == []  # sorting its accents takes quadratic time
    assert sum(lengths) >= 16_000 and max(lengths) <= 512
