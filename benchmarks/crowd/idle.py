"""The scenario `idle`: one game among many connections that only echo keep-alives."""

import resource

from benchmarks.crowd import checks, play
from benchmarks.crowd.load import Load
from benchmarks.crowd.report import Verdict, print_columns, print_heading
from benchmarks.crowd.servers import Ninefold, gradually
from benchmarks.crowd.tools import CannotMeasure
from twisted_server.service.runtime.limits import Limits

CONNECTIONS, PLAYING, MOVES_PER_S = 10_000, 8, 2
SOURCES = [f"127.0.0.{host}" for host in range(2, 7)]
DEFAULTS = Limits()
SHORTEST_S = DEFAULTS.keep_alive_interval_s + DEFAULTS.keep_alive_timeout_s
# A server that stopped asking would time nobody out. Each interval runs a little over.
LEAST_KEEP_ALIVES = 0.9


def idle(options):
    count, seconds = max(options.scaled(CONNECTIONS), 2 * PLAYING), options.idle_seconds
    print_heading(
        "idle",
        f"Connections: {count:,}, from {len(SOURCES) + 1} addresses, in one run of {seconds:g} s. "
        f"{PLAYING} of them play a race, and the others are logged in to no room.",
    )
    _require_open_files(count)
    with Ninefold() as server, Load(server.protocol) as load:
        unloaded = server.settled_bytes()
        server.start_games(load, 1, PLAYING)
        for player in gradually(load, range(PLAYING, count)):
            source = SOURCES[player % len(SOURCES)]
            server.log_in(load, player, source, name=f"Player {player}", room=None)
        before = load.roster()
        outcome = play.play(server, load, PLAYING, MOVES_PER_S, options.warm_up, seconds)
        after = load.roster()

    fewest = min(
        now.keep_alives - then.keep_alives for then, now in zip(before, after, strict=True)
    )
    due = (options.warm_up + seconds) / DEFAULTS.keep_alive_interval_s
    least = int(due * LEAST_KEEP_ALIVES)
    admitted, kept = (sum(each.entered for each in roster) for roster in (before, after))
    figures = play.figures([outcome])
    del figures[play.CPU_PER_MOVE], figures[play.BYTES_PER_MOVE]  # they are mostly keep-alives
    grown_kib = (outcome.resident_bytes - unloaded) / 1024
    print_columns(
        {server.name: figures | {"Memory per connection, KiB": f"{grown_kib / count:.1f}"}}
    )
    return [
        Verdict(
            "All log in, and none is timed out",
            f"{admitted:,} of {count:,} logged in, {kept:,} still there",
            kept == count,
        ),
        Verdict(f"Each is sent at least {least} keep-alives", f"{fewest}", fewest >= least),
        checks.quick_acks([outcome]),
        checks.nothing_lost([outcome], server.name),
        checks.valid_load([outcome]),
    ]


def _require_open_files(connections):
    _, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    if (most := DEFAULTS.within(hard_limit).connections) < connections:
        raise CannotMeasure(
            f"With {hard_limit:,} open files (`ulimit -Hn`) the server takes {most:,} connections."
        )
