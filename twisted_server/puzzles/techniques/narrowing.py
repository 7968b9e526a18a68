"""Steps by a puzzle's own rules, such as a cage's combinations or a thermometer's bounds."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import product
from operator import or_

from twisted_server.puzzles.bits import members
from twisted_server.puzzles.board import MOST_CELLS_SUPPOSED, Board
from twisted_server.puzzles.layout import Condition, Mark
from twisted_server.puzzles.leftovers import leftovers
from twisted_server.puzzles.techniques.technique import Finding


def by_digits(board: Board) -> Iterator[Finding]:
    """What one rule excludes, given only the digits that are written in its own cells."""
    for rule, condition in board.conditions:
        if eliminations := _excluded(board, condition, board.options_without_marks):
            yield Finding(
                condition.cells, (), eliminations=eliminations, rule=rule, reads_marks=False
            )


def by_marks(board: Board) -> Iterator[Finding]:
    """The same, given the pencil marks too."""
    for rule, condition in board.conditions:
        if eliminations := _excluded(board, condition, board.options):
            yield Finding(condition.cells, (), eliminations=eliminations, rule=rule)


def needed_digits(board: Board) -> Iterator[Finding]:
    """A rule cannot be met without some digit, so what sees all its places there is not it."""
    layout = board.layout
    for rule, condition in board.conditions:
        options = tuple([board.options[cell] for cell in condition.cells])
        for digit, places in board.places.items():
            spots = places & condition.mask
            if spots.bit_count() > 1 and (targets := layout.seeing_all(spots, places ^ spots)):
                without = tuple(
                    each & ~(1 << digit) if board.marks[cell] else each
                    for cell, each in zip(condition.cells, options, strict=True)
                )
                if not any(condition.narrowed(without)):
                    eliminations = board.marks_within(targets, 1 << digit)
                    yield Finding(condition.cells, (digit,), eliminations=eliminations, rule=rule)


def locked_digits(board: Board) -> Iterator[Finding]:
    """A house can put some digit only in one rule's cells, so the rule must be met with it."""
    layout = board.layout
    for rule, condition in board.conditions:
        if (condition.mask & board.empty).bit_count() > MOST_CELLS_SUPPOSED:
            continue
        houses = [house for house in layout.houses if (house & condition.mask).bit_count() > 1]
        for (digit, places), house in product(board.places.items(), houses):
            if (spots := places & house) and spots & condition.mask == spots:
                ways = [condition.supposing(board.options, cell, digit) for cell in members(spots)]
                kept = [reduce(or_, each) for each in zip(*ways, strict=True)]
                if eliminations := _lost(board, condition, kept):
                    yield Finding(condition.cells, (digit,), eliminations=eliminations, rule=rule)


def rule_of_45(board: Board, empty_cells: range) -> Iterator[Finding]:
    """For leftovers of which so many cells are still empty."""
    for leftover in leftovers(board.layout):
        condition = leftover.condition
        if board.focus and not board.is_in_focus(condition.mask):
            continue
        if (condition.mask & board.empty).bit_count() in empty_cells and (
            eliminations := _excluded(board, condition, board.options)
        ):
            yield Finding(condition.cells, (), eliminations=eliminations, leftover=leftover)


def _excluded(board: Board, condition: Condition, options: Sequence[int]) -> tuple[Mark, ...]:
    if not condition.mask & board.empty:
        return ()
    before = tuple([options[cell] for cell in condition.cells])
    after = condition.narrowed(before)
    return () if after == before else _lost(board, condition, after)


def _lost(board: Board, condition: Condition, after: Sequence[int]) -> tuple[Mark, ...]:
    marks = board.marks
    lost = ((cell, marks[cell] & ~kept) for cell, kept in zip(condition.cells, after, strict=True))
    return tuple(
        dict.fromkeys((cell, digit) for cell, digits in lost if digits for digit in members(digits))
    )
