"""Made-up puzzles, the ways to lay them out, and a short way to read them back."""

import io
import random
from math import isqrt

import openpyxl

from twisted_server.puzzles.formats import Found, Rejected, read_puzzles
from twisted_server.puzzles.geometry import box_regions
from twisted_server.puzzles.puzzle import GradedPuzzle, Puzzle

SYMBOLS = ".123456789ABCDEFG"


def _shuffled_in_groups(size, group, chance):
    starts = chance.sample(range(0, size, group), size // group)
    return [start + offset for start in starts for offset in chance.sample(range(group), group)]


def graded(height=3, width=3, seed=0):
    """Half of a full grid, with a clue in every row and column. Reading needs no uniqueness."""
    size = height * width
    chance = random.Random(seed)
    digits = chance.sample(range(1, size + 1), size)
    across = _shuffled_in_groups(size, width, chance)
    solution = tuple(
        digits[(row % height * width + row // height + column) % size]
        for row in _shuffled_in_groups(size, height, chance)
        for column in across
    )
    cells = [divmod(cell, size) for cell in range(size * size)]
    givens = tuple(
        value if row == column or (row + column != 1 and chance.random() < 0.45) else 0
        for (row, column), value in zip(cells, solution, strict=True)
    )
    puzzle = Puzzle(f"{size}x{size}", givens, box_regions(height, width))
    return GradedPuzzle(puzzle, solution, "medium", 2.5)


def _jigsaw():
    regions = list(box_regions(3, 3))
    regions[2], regions[21] = regions[21], regions[2]
    return Puzzle("jigsaw", graded().puzzle.givens, tuple(regions))


FIRST, SECOND, THIRD = (graded(seed=seed).puzzle for seed in range(3))
FIRST_SOLVED = Puzzle.with_boxes("9x9", graded().solution)
SMALL, SIX, UPRIGHT, LARGE = (graded(*box).puzzle for box in [(2, 2), (2, 3), (3, 2), (4, 4)])
EIGHT, TWELVE = graded(2, 4).puzzle, graded(3, 4).puzzle
JIGSAW = _jigsaw()


def line(puzzle, symbols=SYMBOLS):
    return "".join(symbols[value] for value in puzzle.givens)


def table(puzzle, blank=""):
    cells = [str(value or blank) for value in puzzle.givens]
    return [cells[at : at + puzzle.size] for at in range(0, len(cells), puzzle.size)]


def rows(puzzle, blank="."):
    text = line(puzzle).replace(".", blank)
    return [text[at : at + puzzle.size] for at in range(0, len(text), puzzle.size)]


def separated(puzzle, separator=",", blank=""):
    return [separator.join(cells) for cells in table(puzzle, blank)]


def drawn(puzzle, bar=" | ", space=" ", rule="------+-------+------", blank="."):
    width = puzzle.regions[: puzzle.size].count(0)
    lines = []
    for number, cells in enumerate(table(puzzle, blank)):
        if number and number % (puzzle.size // width) == 0:
            lines.append(rule)
        boxes = [space.join(cells[at : at + width]) for at in range(0, puzzle.size, width)]
        lines.append(bar.join(boxes))
    return lines


def emptied(puzzle, row=None, column=None):
    size = isqrt(len(puzzle.givens))
    givens = tuple(
        0 if cell // size == row or cell % size == column else value
        for cell, value in enumerate(puzzle.givens)
    )
    return Puzzle(puzzle.kind, givens, puzzle.regions)


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, sheet_rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Week {number}")
        for row in sheet_rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def outcomes(content, variant=None):
    """Read bytes, a text, or a list of lines."""
    if isinstance(content, list):
        content = "\n".join(content) + "\n"
    if isinstance(content, str):
        content = content.encode()
    return list(read_puzzles(io.BytesIO(content), variant))


def read(content, variant=None):
    """The puzzles, with any rejection left among them so that a comparison shows it."""
    return [each.puzzle if isinstance(each, Found) else each for each in outcomes(content, variant)]


def only_rejection(content):
    (outcome,) = outcomes(content)
    assert isinstance(outcome, Rejected)
    return outcome
