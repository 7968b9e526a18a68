import pytest

from tests.games.bench import ADA, BEN, CY, Bench
from twisted_server.wire.messages import CellShadow, Shadow
from twisted_server.wire.requests import Watch


@pytest.mark.parametrize("shadows", ["filled", "digits"])
def test_a_watcher_gets_what_is_filled_and_then_each_change(shadows):
    bench = Bench(ADA, BEN, shadows=shadows, feedback="none").start()
    (cell, value), second, *_ = bench.answers()
    bench.move(ADA, cell, value)
    bench.ask(BEN, Watch([ADA]))
    bench.move(ADA, cell, 0)
    bench.ask(BEN, Watch([]))
    bench.move(ADA, *second)
    digits = shadows == "digits"
    assert bench.all(BEN, Shadow) == [
        Shadow(ADA, [CellShadow(0, cell, True, value if digits else None)], whole=True),
        Shadow(ADA, [CellShadow(0, cell, False, 0 if digits else None)]),
    ]


def test_nothing_shows_of_a_refused_digit_or_with_shadows_off():
    for shadows, expected in (("digits", [[]]), ("off", [])):
        bench = Bench(ADA, BEN, shadows=shadows).start()
        assert bench.ask(BEN, Watch([ADA])) == "ok"
        bench.move(ADA, *(bench.wrong() if shadows == "digits" else bench.answers()[0]))
        assert [shadow.changes for shadow in bench.all(BEN, Shadow)] == expected


def test_a_list_may_name_who_is_yet_to_come_and_ends_when_its_watcher_leaves():
    bench = Bench(ADA)
    assert (bench.ask(ADA, Watch([ADA])), bench.ask(ADA, Watch([CY]))) == ("bad_message", "ok")
    bench.start().enter(CY)
    bench.fill(CY, bench.answers()[:1])
    bench.leave(ADA, "timeout")
    bench.fill(CY, bench.answers()[1:2])
    assert len(bench.all(ADA, Shadow)) == 1
