import pytest

from tests.games.bench import ADA, BEN, CY, Bench
from twisted_server.wire import messages, requests
from twisted_server.wire.requests import End, GetGrid, Note, PassTurn, Relay, SetGrid, Unlock


def lock(bench, player, expected):
    cells = [requests.Expectation(*each) for each in dict(expected).items()]
    return bench.ask(player, requests.Lock(cells))


def commit(bench, player, changes, **fields):
    changes = [requests.Change(*each) for each in dict(changes).items()]
    return bench.ask(player, requests.Commit(changes, **fields))


def grid(bench):
    return bench.match.board.grids[0]


def turn(bench, asked=BEN):
    return bench.last(asked, messages.Turn).player_id


@pytest.fixture
def free():
    return Bench(ADA, BEN, mode="freeform").start()


@pytest.fixture
def coop():
    return Bench(ADA, BEN, mode="coop").start()


def test_pushing_a_block_is_one_version(free):
    cells = [0] * 100
    cells[25], cells[35] = 2, 1000
    free.ask(ADA, SetGrid(cells))
    assert lock(free, BEN, {15: 0, 25: 2, 35: 1000}) == "ok"
    assert commit(free, BEN, {15: 2, 25: 1000, 35: 0}) == "ok"
    (changed,) = free.all(ADA, messages.CellsChanged)
    assert (changed.version, changed.player_id, len(changed.changes)) == (2, BEN, 3)
    assert commit(free, BEN, {15: 0}) == "not_locked"


def test_a_lock_compares_first_and_then_takes_all_or_none(free):
    lock(free, ADA, {1: 0})
    assert lock(free, BEN, {1: 0, 2: 7}) == "out_of_sync"
    assert lock(free, BEN, {2: 0, 1: 0}) == free.move(BEN, 1, 5) == "locked"
    assert free.move(ADA, 2, 5) == "ok"


def test_a_new_set_replaces_the_last_but_renews_no_cell(free):
    lock(free, ADA, {1: 0, 2: 0})
    free.wait(1500)
    lock(free, ADA, {2: 0, 3: 0})
    assert lock(free, BEN, {1: 0}) == "ok"
    free.wait(499)
    assert lock(free, BEN, {2: 0}) == "locked"
    free.wait(1)
    assert commit(free, ADA, {2: 9, 3: 9}) == "not_locked"
    assert (commit(free, ADA, {3: 9}), grid(free)[:4]) == ("ok", [0, 0, 0, 9])


@pytest.mark.parametrize("way", ["unlock", "quit", "timeout", "kicked", "set_grid"])
def test_a_set_is_released(free, way):
    lock(free, BEN, {1: 0})
    if way == "unlock":
        free.ask(BEN, Unlock())
    elif way == "set_grid":
        free.ask(ADA, SetGrid([0] * 100))
    else:
        free.leave(BEN, way)
    assert lock(free, ADA, {1: 0}) == "ok"


def test_only_the_master_sets_the_grid_and_the_next_master_can(free):
    cells = [65_535] * 100
    assert free.ask(BEN, SetGrid(cells)) == "not_master"
    assert (
        free.ask(ADA, SetGrid(cells[1:])) == free.ask(ADA, SetGrid([65_536] * 100)) == "bad_message"
    )
    free.leave(ADA)
    assert free.ask(BEN, SetGrid(cells)) == "ok"
    assert free.last(BEN, messages.Snapshot).grids == [cells]
    free.ask(BEN, End())
    assert free.ask(BEN, SetGrid(cells)) == "not_running"
    end = free.last(BEN, messages.EndGame)
    assert (end.winner_id, end.solutions, [each.rank for each in end.standings]) == (
        None,
        [],
        [1, 1],
    )


def test_a_relay_goes_to_the_others_or_to_one(free):
    free.enter(CY, spectate=True)
    free.ask(CY, Relay("all"))
    free.ask(CY, Relay("one", to=BEN))
    assert [len(free.all(each, messages.Relay)) for each in (ADA, BEN, CY)] == [1, 2, 0]
    assert free.ask(CY, Relay(1, to=99)) == "no_such_player"


@pytest.mark.parametrize(
    ("mode", "asked"),
    [
        ("race", requests.Commit([requests.Change(0, 1)])),
        ("race", Unlock()),
        ("coop", PassTurn()),
        ("coop", Relay(1)),
        ("turns", SetGrid([])),
        ("turns", requests.Watch([])),
        ("freeform", Note(0)),
    ],
)
def test_a_mode_refuses_the_requests_of_another(mode, asked):
    assert Bench(ADA, mode=mode).start().ask(ADA, asked) == "wrong_mode"


def test_one_wrong_digit_voids_a_commit_and_releases_it(coop):
    changes = [coop.answers()[0], coop.wrong(1), coop.wrong(2)]
    empty = {cell: 0 for cell, _ in changes}
    lock(coop, ADA, empty)
    assert commit(coop, ADA, changes) == "wrong"
    assert (coop.match.entrants[ADA].mistakes, coop.match.board.version) == (1, 0)
    assert (lock(coop, ADA, empty), lock(coop, BEN, empty)) == ("locked_out", "ok")


def test_coop_has_one_result_and_credits_each_players_cells(coop):
    answers = coop.answers()
    coop.fill(ADA, answers[:3])
    assert coop.last(BEN, messages.UpdatePlayerScore).scores == [
        (ADA, len(answers) - 3),
        (BEN, len(answers) - 3),
    ]
    coop.wait(700)
    coop.fill(BEN, answers[3:])
    end = coop.last(ADA, messages.EndGame)
    assert (end.reason, end.winner_id) == ("solved", None)
    assert [(s.player_id, s.rank, s.cells, s.time_ms) for s in end.standings] == [
        (BEN, 1, len(answers) - 3, 700),
        (ADA, 1, 3, 700),
    ]
    assert end.progress[1].points == ((0, 1), (0, 2), (0, 3))


def test_a_cell_is_credited_to_whoever_wrote_what_it_holds():
    bench = Bench(ADA, BEN, mode="coop", feedback="none").start()
    right = bench.answers()[0]
    bench.fill(ADA, [bench.wrong()])
    bench.fill(BEN, [right])
    bench.fill(ADA, [right])
    bench.ask(ADA, GetGrid())
    assert bench.last(ADA, messages.Snapshot).authors[0][right[0]] == BEN


def test_a_ticks_notes_and_cursors_are_one_message_each_and_one_event(coop):
    cell = coop.answers()[0][0]
    for player, asked in [
        *((ADA, requests.Cursor(each)) for each in range(16)),
        (ADA, Note(cell, add=[1, 2])),
        (BEN, Note(cell, add=[4], remove=[1])),
    ]:
        coop.take(coop.room.handle(player, asked, coop.now))
    assert len(coop.collect()) == 1
    notes = [messages.CellNotes(0, cell, [2, 4])]
    assert coop.all(BEN, messages.Notes) == [messages.Notes(notes)]
    assert coop.all(BEN, messages.Cursors) == [messages.Cursors([messages.Pointer(ADA, 0, 15)])]
    coop.crash(100)
    coop.enter(CY)
    assert coop.last(CY, messages.Snapshot).notes == notes


@pytest.mark.parametrize("mode", ["race", "turns"])
def test_rivals_keep_their_notes_to_themselves(mode):
    bench = Bench(ADA, BEN, mode=mode).start()
    cell = bench.answers()[0][0]
    assert [bench.ask(ADA, Note(cell, add=[digit])) for digit in (3, 5)] == ["ok", "bad_message"]
    bench.ask(ADA, GetGrid()), bench.ask(BEN, GetGrid())
    assert bench.last(ADA, messages.Snapshot).notes[0].digits == [3]
    assert bench.last(BEN, messages.Snapshot).notes == bench.all(BEN, messages.Notes) == []


def test_the_turn_passes_on_a_move_a_mistake_a_pass_the_timer_and_a_departure():
    bench = Bench(ADA, BEN, CY, mode="turns", turn_s=10).start()
    assert bench.move(BEN, *bench.answers()[0]) == bench.ask(BEN, PassTurn()) == "not_your_turn"
    assert lock(bench, BEN, {0: 0}) == "not_your_turn"
    assert bench.move(ADA, *bench.answers()[0]) == "ok"
    assert bench.move(BEN, *bench.wrong(1)) == "wrong"
    assert bench.verdict.locked_until is None
    bench.ask(CY, PassTurn())
    bench.leave(CY, "timeout")
    bench.wait(10_000)
    bench.ask(BEN, PassTurn())
    bench.leave(ADA)
    turns = [each.player_id for each in bench.all(BEN, messages.Turn)]
    assert turns == [ADA, BEN, CY, ADA, BEN, ADA, BEN]


def test_a_turn_is_one_cell_and_its_lock_ends_with_it():
    bench = Bench(ADA, BEN, mode="turns", turn_s=1).start()
    (first, value), (second, _), *_ = bench.answers()
    assert lock(bench, ADA, {first: 0, second: 0}) == "bad_message"
    assert lock(bench, ADA, {first: 0}) == "ok"
    bench.wait(1000)
    assert bench.move(BEN, first, value) == "ok"


def test_with_every_seat_empty_the_next_to_sit_down_has_the_turn():
    bench = Bench(ADA, mode="turns").start()
    bench.enter(BEN, spectate=True)
    bench.leave(ADA)
    assert turn(bench) is None
    bench.enter(CY)
    assert [each.player_id for each in bench.all(CY, messages.Turn)] == [turn(bench)] == [CY]


def test_the_turn_keeps_its_time_through_a_restart():
    bench = Bench(ADA, BEN, mode="turns").start()
    bench.wait(10_000)
    bench.crash(90_000)
    bench.enter(BEN)
    assert bench.last(BEN, messages.Turn) == messages.Turn(ADA, 0, bench.now + 20_000)


def test_the_most_right_digits_win_at_turns():
    bench = Bench(ADA, BEN, mode="turns", feedback="none").start()
    assert (bench.state.settings.feedback, bench.state.settings.seats) == ("instant", 4)
    bench.ask(ADA, PassTurn())
    first, *rest = bench.answers()
    bench.fill(BEN, [first])
    for answer in rest:
        bench.fill(ADA, [answer])
        bench.ask(BEN, PassTurn())
    end = bench.last(ADA, messages.EndGame)
    assert [(s.player_id, s.rank, s.cells) for s in end.standings] == [
        (ADA, 1, len(rest)),
        (BEN, 2, 1),
    ]
    assert end.winner_id == ADA
