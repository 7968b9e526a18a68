"""Rules remove marks all over the grid. A person takes only the steps that the next digit needs."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from twisted_server.puzzles.board import Board
from twisted_server.puzzles.layout import Mark
from twisted_server.puzzles.step import Step

Held = tuple[Step, Board]  # with the board on which it was found


def when_needed(every_step: Iterable[Held]) -> Iterator[Step]:
    """Hold each elimination back until a placement follows from it."""
    held: list[Held] = []
    for step, board in every_step:
        if not step.placements:
            held.append((step, board))
            continue
        wanted = {mark for each, _ in held for mark in each.eliminations if step.may_rely_on(mark)}
        needed, kept = [step], []
        while held:
            earlier, its_board = held.pop()
            if useful := tuple(mark for mark in earlier.eliminations if mark in wanted):
                needed.append(_removing(earlier, useful))
                wanted |= _premises(needed[-1], its_board, held, wanted)
            if rest := tuple(mark for mark in earlier.eliminations if mark not in useful):
                kept.append((_removing(earlier, rest), its_board))
        held = kept[::-1]
        yield from reversed(needed)


def _removing(step: Step, marks: tuple[Mark, ...]) -> Step:
    digits = step.found.digits or tuple(sorted({digit for _cell, digit in marks}))
    return replace(step, eliminations=marks, digits=digits)


def _premises(step: Step, board: Board, held: list[Held], known: set[Mark]) -> set[Mark]:
    """The marks, of those that the held steps remove, without which the step would not follow."""
    doubtful = [
        mark
        for earlier, _board in reversed(held)
        for mark in earlier.eliminations
        if mark not in known and step.may_rely_on(mark)
    ]
    if step.technique.difficulty in ("expert", "extreme"):
        return set(doubtful)  # finding it again and again would take seconds
    premises, untried = set(), [doubtful] if doubtful else []
    while untried:
        marks = untried.pop()
        if _follows(step, with_them := board.with_marks(marks)):
            board = with_them
        elif len(marks) == 1:
            premises.add(marks[0])
        else:
            untried += marks[len(marks) // 2 :], marks[: len(marks) // 2]
    return premises


def _follows(step: Step, board: Board) -> bool:
    return any(
        found.cells == step.cells and set(found.eliminations).issuperset(step.eliminations)
        for found in step.technique.find(board)
    )
