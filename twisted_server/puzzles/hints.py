"""The way to the next digit, in words."""

from collections.abc import Sequence

from twisted_server.puzzles.puzzle import SYMBOLS, Puzzle
from twisted_server.puzzles.steps import Step, steps

_CELLS_NAMED = 4


def next_steps(puzzle: Puzzle, grid: Sequence[int]) -> list[tuple[Step, str]]:
    """The steps up to the first that places a digit, each with its explanation."""
    explained = []
    for step in steps(puzzle, grid):
        explained.append((step, _explain(puzzle, step)))
        if step.placements:
            break
    return explained


def _explain(puzzle: Puzzle, step: Step) -> str:
    name = step.technique.name
    if step.placements:
        cell, digit = step.placements[0]
        place, symbol = _place(puzzle, cell), SYMBOLS[digit]
        if name.startswith("hidden single"):
            house = _house(puzzle, step.cells)
            return f"In its {house}, {symbol} can go nowhere but in {place}."
        if name == "naked single":
            return f"Every digit but {symbol} is ruled out for {place}."
        return f"By {name}, {place} must be {symbol}."
    digits = _listed([SYMBOLS[digit] for digit in step.digits])
    removed = _listed(sorted({SYMBOLS[digit] for _, digit in step.eliminations}))
    cells = _places(puzzle, list(dict.fromkeys(cell for cell, _ in step.eliminations)))
    pattern = _places(puzzle, step.cells)
    return (
        f"{name[0].upper()}{name[1:]} on {digits}, in {pattern}, rules out {removed} for {cells}."
    )


def _house(puzzle: Puzzle, cells: Sequence[int]) -> str:
    if len({puzzle.regions[cell] for cell in cells}) == 1:
        return "piece" if puzzle.kind == "jigsaw" else "box"
    return "row" if len({cell // puzzle.size for cell in cells}) == 1 else "column"


def _place(puzzle: Puzzle, cell: int) -> str:
    return f"row {cell // puzzle.size + 1} column {cell % puzzle.size + 1}"


def _places(puzzle: Puzzle, cells: Sequence[int]) -> str:
    if len(cells) > _CELLS_NAMED:
        return f"{len(cells)} cells"
    return _listed([_place(puzzle, cell) for cell in cells])


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
