"""The scenario `churn`: rooms come and go beside a live game, and must leave no memory behind."""

import re
import time

import psutil

from benchmarks.crowd import checks, machine, play
from benchmarks.crowd.load import Load
from benchmarks.crowd.report import Verdict, at_most, note, print_columns, print_heading
from benchmarks.crowd.servers import Ninefold
from benchmarks.crowd.tools import CannotMeasure
from twisted_server.service.runtime.limits import Limits

ROOMS, AT_ONCE = 100_000, 20
PLAYING, MOVES_PER_S = 28, 2
# Of each twenty visitors, two start a game, and two vanish without a word. One does both.
STARTING, VANISHING = (0, 1), (1, 2)
GAME_S = 10
PATIENCE_S = 300  # longer than a place is kept, plus the time that an empty room stays in memory
LONGEST_TIDYING_S = 900
MOST_GROWTH_MIB, SLOWEST_ACK_MS = 30, 300


def churn(options):
    count = options.scaled(ROOMS // AT_ONCE) * AT_ONCE
    print_heading(
        "churn",
        f"{count:,} new players each make a room and go, {AT_ONCE} at a time, in one run. "
        f"Meanwhile {PLAYING} others make {MOVES_PER_S} moves a second each.",
    )
    with Ninefold() as server, Load(server.protocol) as load, Load(server.protocol) as visitors:
        server.start_games(load, 1, PLAYING)
        load.play(MOVES_PER_S)
        time.sleep(options.warm_up)
        sizes = [machine.resident_bytes(server.pids)]
        game, began = play.Play(server, load, PLAYING), time.monotonic()
        for wave in range(count // AT_ONCE):
            _visit(server, visitors, source=f"127.0.{1 + wave // 250 % 250}.{1 + wave % 250}")
            if wave % 250 == 0:
                sizes.append(machine.resident_bytes(server.pids))
                note(f"{wave * AT_ONCE:,} rooms, {sizes[-1] / 2**20:.0f} MiB")
        took_s = time.monotonic() - began
        left = _await_last_room(server)
        in_children = _await_children(server)
        game.stop_measuring()
        outcome = game.finish()

    start, end = sizes[0] / 2**20, outcome.resident_bytes / 2**20
    figures = {
        "Rooms made a second": f"{count / took_s:,.0f}",
        "Memory at the start, MiB": f"{start:.0f}",
        "Highest of the samples on the way, MiB": f"{max(sizes) / 2**20:.0f}",
        "In the process that tidies, at most, MiB": f"{in_children / 2**20:.0f}",
        "Memory when all have gone, and tidying has ended, MiB": f"{end:.0f}",
        "`ack` p50, ms": f"{outcome.timings.ack_p50_ms:.1f}",
        "`ack` p99, ms": f"{outcome.timings.ack_p99_ms:.1f}",
    }
    print_columns({server.name: figures})
    return [
        Verdict("Only the live game's room is left in memory", f"{left:,} rooms", left == 1),
        at_most("Memory's growth", end - start, MOST_GROWTH_MIB, "MiB"),
        at_most("The slowest `ack`", outcome.timings.ack_max_ms, SLOWEST_ACK_MS, "ms"),
        checks.nothing_lost([outcome], server.name),
    ]


def _visit(server, visitors, source):
    """`source` varies, since one address may make only so many rooms."""
    settings = {"countdown_s": 0, "duration_s": GAME_S}
    for player in range(AT_ONCE):
        server.log_in(visitors, player, source, name=f"Visitor {player}", room=None)
    _await_answers(visitors)
    for player in range(AT_ONCE):
        visitors.request(player, "create_room", mode="race", settings=settings)
        if player in STARTING:
            visitors.request(player, "start")
        if player not in VANISHING:
            visitors.request(player, "leave_room")
    _await_answers(visitors)
    visitors.drop_all()


def _await_answers(visitors):
    waiting, totals = visitors.await_answers(), visitors.totals()
    if waiting or totals.errors or totals.disconnects:
        raise CannotMeasure(f"A visitor was not served: {totals.complaint or 'no answer'}")


def _await_last_room(server):
    """Returns how many are in memory, once the places of those who vanished have lapsed."""
    began = time.monotonic()
    kept_s = Limits().place_kept_s + GAME_S
    while True:
        _status, metrics = server.http("GET", "/metrics")
        rooms = int(re.search(rb"\nninefold_rooms (\d+)", metrics)[1])
        waited_s = time.monotonic() - began
        if waited_s > PATIENCE_S or (rooms == 1 and waited_s > kept_s):
            return rooms
        time.sleep(2)


def _await_children(server):
    """Tidying begins by itself during a full run. Returns the most memory that it was seen with."""
    service, most = psutil.Process(server.pids[0]), 0
    deadline = time.monotonic() + LONGEST_TIDYING_S
    while service.children() and time.monotonic() < deadline:
        in_all, own = machine.resident_bytes(server.pids), service.memory_info().rss
        if not most:
            note(f"{own / 2**20:.0f} MiB, and {(in_all - own) / 2**20:.0f} in the tidying process")
        most = max(most, in_all - own)
        time.sleep(2)
    return most
