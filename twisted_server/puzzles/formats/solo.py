"""Game ids of Simon Tatham's Solo: `PARAMS:GIVENS[,REGIONS]`."""

import re
from itertools import groupby
from string import ascii_lowercase

from twisted_server.puzzles.formats.cells import KIND_OF_SIZE, puzzle_from, unsupported_rules
from twisted_server.puzzles.geometry import box_regions
from twisted_server.puzzles.puzzle import InvalidPuzzle, Puzzle
from twisted_server.translation import gettext as _

GAME_ID = re.compile(
    r"""
    \b(?!6x6|9x9|16x16)  # people label puzzles so; to Solo these would be enormous grids
    (?: (?P<height>\d{1,2})x(?P<width>\d{1,2}) | (?P<jigsaw>\d{1,2})j )
    (?P<options>[a-z0-9]{0,12})
    (?: \#(?P<seed>\d{6,})
      | :(?=\w*[a-z_])(?=\w*\d|z)(?P<givens>\w+)(?![\w.*-]{2})(?:,(?P<walls>[a-z_]+))?
    )
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_OTHER_RULES = {"k": "killer", "x": "diagonal"}
_LONGEST_OPENING = 25


def parse_game_id(game_id: re.Match[str]) -> Puzzle:
    if rules := [name for mark, name in _OTHER_RULES.items() if mark in game_id["options"].lower()]:
        raise unsupported_rules(" ".join(rules))
    if game_id["seed"]:
        raise InvalidPuzzle(_("it is a random seed of Solo's; copy the game ID instead"))
    jigsaw = bool(game_id["jigsaw"])
    size = int(game_id["jigsaw"]) if jigsaw else int(game_id["height"]) * int(game_id["width"])
    if size not in KIND_OF_SIZE:
        raise InvalidPuzzle(
            _("a %(size)dx%(size)d grid is not supported; sizes are 4, 6, 9 and 16")
            % {"size": size}
        )
    cells = _cells(game_id["givens"].lower())
    if len(cells) != size * size:
        raise InvalidPuzzle(
            _("it has %(count)d cells, but a %(kind)s puzzle has %(expected)d")
            % {"count": len(cells), "kind": KIND_OF_SIZE[size], "expected": size * size}
        )
    if not jigsaw:
        return puzzle_from(cells, box_regions(int(game_id["height"]), int(game_id["width"])))
    walls = game_id["walls"]
    return puzzle_from(cells, _regions(walls.lower(), size) if walls else None, jigsaw=True)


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


def _cells(givens: str) -> list[str]:
    cells = []
    for part in re.findall(r"\d+|[a-z]", givens):
        cells += [part] if part.isdigit() else [""] * (ascii_lowercase.index(part) + 1)
    return cells


def _regions(code: str, size: int) -> list[int]:
    """Number the pieces that the walls enclose, in reading order."""
    across = [(cell, cell + 1) for cell in range(size * size) if cell % size < size - 1]
    down = [
        (cell, cell + size)
        for column in range(size)
        for cell in range(column, size * (size - 1), size)
    ]
    edges = across + down
    walls = _walls(code)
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
