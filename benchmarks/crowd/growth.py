"""The scenario `growth`: ten times the rooms, and ten times the stored matches."""

import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from benchmarks.crowd import checks, crash, play
from benchmarks.crowd.load import Load
from benchmarks.crowd.report import at_most, note, print_columns, print_heading, spread
from benchmarks.crowd.servers import Ninefold
from benchmarks.crowd.tools import BUILD, output_of
from tests.support.service import clean_environment

ROOMS, MATCHES = (25, 250), (10_000, 100_000)
ROOM_SIZE, MOVES_PER_S = 8, 2
CRASHES_PER_RUN = 4
ROOMS_SIDE_BY_SIDE = 80
NO_GROWTH = 1.1  # equal work differs by about this much between runs


@dataclass
class Case:
    rooms: int
    matches: int
    outcomes: list[play.Outcome] = field(default_factory=list)
    start_ups_s: list[float] = field(default_factory=list)
    players_behind: int = 0

    @property
    def cpu_us_per_move(self):
        return median(outcome.cpu_us_per_move for outcome in self.outcomes)


def growth(options):
    print_heading(
        "growth",
        f"Rooms of {ROOM_SIZE}, with {MOVES_PER_S} moves a second by each player, on a data folder "
        "that holds past matches. Start-up runs from the launch after `kill -9` in mid-play until "
        "a player has their game back.",
    )
    few_rooms, many_rooms = map(options.scaled, ROOMS)
    few_matches, many_matches = map(options.scaled, MATCHES)
    small, busy, old = cases = (
        Case(few_rooms, few_matches),
        Case(many_rooms, few_matches),
        Case(many_rooms, many_matches),
    )
    with tempfile.TemporaryDirectory(prefix="past-", dir=BUILD) as parent:
        folders = {count: _used_folder(parent, count) for count in {few_matches, many_matches}}
        for _ in range(options.runs):
            for case in cases:
                _run(case, folders[case.matches], options)
        together = _side_by_side(folders[few_matches], folders[many_matches], options)
        columns = {
            f"{case.rooms} rooms, {case.matches:,} matches": _figures(case, folders[case.matches])
            for case in cases
        }
    print_columns(columns)
    print(f"\nSide by side on one core, more matches cost {together:.2f} times as much a move.")
    outcomes = [outcome for case in cases for outcome in case.outcomes]
    return [
        *_no_growth(small, busy, f"{many_rooms} rooms", f"{few_rooms}"),
        *_no_growth(busy, old, f"{many_matches:,} matches", f"{few_matches:,}"),
        checks.nothing_lost(outcomes, Ninefold.name),
        checks.nothing_forgotten(sum(case.players_behind for case in cases)),
        checks.valid_load(outcomes),
    ]


def _used_folder(parent, matches):
    """In a process of its own, since Django takes one data folder for good."""
    note(f"storing {matches:,} matches")
    folder = Path(parent) / str(matches)
    command = sys.executable, "-m", "benchmarks.crowd.used_folder", str(matches)
    output_of(*command, env=clean_environment() | {"SUDOKU_DATA": str(folder)})
    return folder


def _run(case, folder, options):
    with Ninefold(folder) as server, Load(server.protocol) as load:
        server.start_games(load, case.rooms, ROOM_SIZE)
        outcome = play.play(server, load, ROOM_SIZE, MOVES_PER_S, options.warm_up, options.seconds)
        case.outcomes.append(outcome)
        for _ in range(CRASHES_PER_RUN):
            crash.kill_in_mid_play(server, load, MOVES_PER_S)
            case.start_ups_s.append(crash.restart(server, load))
            case.players_behind += crash.bring_back(server, load)


def _side_by_side(young, old, options):
    """Runs in alternation feel the machine's drift. These two feel the same."""
    with ExitStack() as stack:
        servers = [stack.enter_context(Ninefold(folder)) for folder in (young, old)]
        pairs = [(server, stack.enter_context(Load(server.protocol))) for server in servers]
        for server, load in pairs:
            server.start_games(load, options.scaled(ROOMS_SIDE_BY_SIDE), ROOM_SIZE)

        def cost(pair):
            timing = options.warm_up, options.seconds
            return play.play(*pair, ROOM_SIZE, MOVES_PER_S, *timing).cpu_us_per_move

        with ThreadPoolExecutor() as threads:
            before, after = threads.map(cost, pairs)
    return after / before


def _figures(case, folder):
    stored_bytes = sum(file.stat().st_size for file in folder.iterdir())
    return play.figures(case.outcomes) | {
        "Start-up, s": spread(case.start_ups_s, 2),
        "Data folder, MiB": f"{stored_bytes / 2**20:,.0f}",
    }


def _no_growth(before, after, more, fewer):
    ratios = {
        "CPU per move": after.cpu_us_per_move / before.cpu_us_per_move,
        # The fastest, because whatever else the machine does can only add to a time.
        "Fastest start-up": min(after.start_ups_s) / min(before.start_ups_s),
    }
    return [
        at_most(f"{what} with {more}", ratio, NO_GROWTH, f"times that with {fewer}")
        for what, ratio in ratios.items()
    ]
