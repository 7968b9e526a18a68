"""Game ids of Simon Tatham's Solo: `PARAMS:GIVENS[,REGIONS][,CAGES,SUMS]`."""

import re
from itertools import groupby
from string import ascii_lowercase

from twisted_server.puzzles.errors import InvalidPuzzle
from twisted_server.puzzles.formats.codes.killer_codes import cages_with_sums, diagonal_rules
from twisted_server.puzzles.formats.reading.cells import empty_puzzle, puzzle_from, wrong_count
from twisted_server.puzzles.formats.reading.readings import Complete
from twisted_server.puzzles.formats.reading.rule_data import RuleData, with_rules
from twisted_server.puzzles.geometry import box_regions
from twisted_server.puzzles.puzzle import Puzzle
from twisted_server.translation import gettext as _

GAME_ID = re.compile(
    r"""
    \b(?!6x6|8x8|9x9|12x12|16x16)  # people label puzzles so; to Solo these would be enormous grids
    (?: (?P<height>\d{1,2})x(?P<width>\d{1,2}) | (?P<side>\d{1,2})(?=j) )
    (?=(?P<jigsaw>[a-z0-9]{0,3}j)?) (?=(?P<killer>[a-z0-9]{0,3}k)?)
    (?P<options>[a-z0-9]{0,12})
    (?: \#(?P<seed>\d{6,})
      | :(?=\w*[a-z_])(?=\w*\d|z|[a-z],[a-z_]{6})(?P<givens>\w+)(?![\w.*-]{2})
        (?(jigsaw)(?:,(?P<walls>[a-z_]+))?)
        (?(killer)(?:,(?P<cages>[a-z_]+),(?P<sums>\w+))?)
    )
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_LONGEST_OPENING = 25


def parse_game_id(game_id: re.Match[str]) -> Complete:
    if game_id["seed"]:
        raise InvalidPuzzle(_("it is a random seed of Solo's; copy the game ID instead"))
    height, width = int(game_id["height"] or 1), int(game_id["width"] or game_id["side"])
    size = empty_puzzle(height * width).size
    cells = _cells(game_id["givens"], size)
    if game_id["jigsaw"]:
        walls = game_id["walls"]
        puzzle = puzzle_from(cells, _groups(walls, size) if walls else None, jigsaw=True)
    else:
        puzzle = puzzle_from(cells, box_regions(height, width))
    rules = diagonal_rules(size) if "x" in game_id["options"].lower() else []
    if game_id["killer"]:
        rules += _cages(game_id, size)
    return Complete(with_rules(puzzle, rules))


def write_game_id(puzzle: Puzzle) -> str:
    """The id of a puzzle with boxes."""
    width = puzzle.regions[: puzzle.size].count(0)
    parts = []
    for are_clues, run in groupby(puzzle.givens, bool):
        values = list(run)
        if are_clues:
            parts.append("_".join(map(str, values)))
        else:
            full_runs, rest = divmod(len(values) - 1, len(ascii_lowercase))
            parts.append("z" * full_runs + ascii_lowercase[rest])
    return f"{puzzle.size // width}x{width}:{''.join(parts)}"


def _cells(code: str, size: int) -> list[str]:
    cells = []
    for part in re.findall(r"\d{1,9}|[a-z]", code.lower()):
        cells += [part] if part.isdigit() else [""] * (ascii_lowercase.index(part) + 1)
    if len(cells) != size * size:
        raise wrong_count(len(cells), size)
    return cells


def _cages(game_id: re.Match[str], size: int) -> list[RuleData]:
    if not game_id["cages"]:
        raise InvalidPuzzle(_("it is a killer, but its cages are missing; copy the whole game ID"))
    try:
        labels, sums = _groups(game_id["cages"], size), _cells(game_id["sums"], size)
    except InvalidPuzzle:
        raise InvalidPuzzle(
            _("this killer's cages do not fit the grid; copy the whole game ID again")
        ) from None
    return cages_with_sums(labels, sums, size)


def _groups(code: str, size: int) -> list[int]:
    """Number the pieces that the walls enclose, in reading order."""
    across = [(cell, cell + 1) for cell in range(size * size) if cell % size < size - 1]
    down = [
        (cell, cell + size)
        for column in range(size)
        for cell in range(column, size * (size - 1), size)
    ]
    edges = across + down
    walls = _walls(code.lower())
    if len(walls) != len(edges) + 1:  # one extra wall ends the list
        raise InvalidPuzzle(_("its regions do not fit the grid; copy the whole game ID again"))
    labels = list(range(size * size))
    for (one, other), is_wall in zip(edges, walls, strict=False):
        if not is_wall and labels[one] != labels[other]:
            kept, merged = sorted((labels[one], labels[other]))
            labels = [kept if label == merged else label for label in labels]
    in_order = sorted(set(labels))
    return [in_order.index(label) for label in labels]


def _walls(code: str) -> list[bool]:
    walls = []
    for mark in code:
        if mark == "z":
            walls += [False] * _LONGEST_OPENING
        else:
            walls += [False] * (ascii_lowercase.find(mark) + 1) + [True]
    return walls
