"""Steps on a `Bench` for games with teams, levels, further puzzles and hints."""

from msgspec.structs import replace

from tests.support.puzzles import samples
from twisted_server.games.state import FurtherPuzzle, Level, MatchSetup
from twisted_server.wire import messages


def start(game, puzzles=None, levels=None, **more):
    """`levels` gives a kind for each player who has their own."""
    settings = game.state.settings
    own = tuple(
        Level(frozenset([player]), tuple(samples(kind)), (0,))
        for player, kind in (levels or {}).items()
    )
    deal = MatchSetup(next(game._match_ids), settings, tuple(puzzles or samples(settings.kind)))
    game.take(game.room.start(replace(deal, levels=own, **more), game.now))
    game.collect()
    return game


def answers(game, player, sudoku=0):
    """For the cells that are still empty on that player's grid."""
    solution = game.match.puzzles_of(player)[sudoku].solution
    grid = game.match.board_of(player).grids[sudoku]
    return [(cell, solution[cell]) for cell, value in enumerate(grid) if not value]


def solve(game, player, cells=None, sudoku=0):
    game.fill(player, answers(game, player, sudoku)[:cells], sudoku)


def take_hint(game, player):
    asked = game.room.hint_input(player, 0)
    game.take(game.room.give_hint(player, asked, messages.Hint(0, [0], []), game.now))


def deal_further(game, player, kind="4x4"):
    drawn = FurtherPuzzle(samples(kind, 2)[1], 0)
    game.take(game.room.deal_further(player, None, drawn, game.now))
