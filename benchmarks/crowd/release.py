"""The scenario `release`: this checkout beside an earlier release.

Both play at the same moment on the same core, so that the machine's drift affects both alike.
"""

from contextlib import ExitStack
from statistics import median
from time import sleep

from benchmarks.crowd import checks, play
from benchmarks.crowd.load import Load
from benchmarks.crowd.report import at_most, print_columns, print_heading, spread
from benchmarks.crowd.servers import Ninefold
from benchmarks.crowd.tools import CannotMeasure

ROOMS, ROOM_SIZE, MOVES_PER_S = 125, 8, 2
CPU_RATIO = 1.02  # a difference of less than this is noise


def programs_of(checkout):
    programs = checkout / ".venv" / "bin"
    if not (programs / "twistd").exists():
        raise CannotMeasure(f"Install the release first: make -C {checkout} .venv/.runs")
    return programs


def release(options):
    programs, rooms = programs_of(options.release), options.scaled(ROOMS)
    print_heading(
        "release",
        f"Rooms on each server: {rooms}. Players in each: {ROOM_SIZE}. Moves a second by each "
        f"player: {MOVES_PER_S}. Both servers run at once, on one core.",
    )
    ours, theirs = [], []
    for run in range(options.runs):
        pairs = [(Ninefold(), ours), (Ninefold(programs=programs), theirs)]
        _play_at_once(pairs[::-1] if run % 2 else pairs, rooms, options)
    print_columns({"This checkout": play.figures(ours), "The release": play.figures(theirs)})
    ratios = [a.cpu_us_per_move / b.cpu_us_per_move for a, b in zip(ours, theirs, strict=True)]
    print(f"\nCPU per move, as a share of the release's in the same run: {spread(ratios, 3)}.")
    return [
        at_most("CPU per move", median(ratios), CPU_RATIO, "times the release's"),
        checks.nothing_lost(ours + theirs, "Either"),
        checks.valid_load(ours + theirs),
    ]


def _play_at_once(pairs, rooms, options):
    """Each pair is a server and the list that its outcome is added to."""
    with ExitStack() as stack:
        loads = []
        for server, _ in pairs:
            stack.enter_context(server)
            loads.append(stack.enter_context(Load(server.protocol)))
            server.start_games(loads[-1], rooms, ROOM_SIZE)
        for load in loads:
            load.play(MOVES_PER_S)
        sleep(options.warm_up)
        plays = [
            play.Play(server, load, ROOM_SIZE)
            for (server, _), load in zip(pairs, loads, strict=True)
        ]
        sleep(options.seconds)
        for each in plays:
            each.stop_measuring()
        for (_, outcomes), each in zip(pairs, plays, strict=True):
            outcomes.append(each.finish())
