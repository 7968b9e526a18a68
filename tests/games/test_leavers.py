"""Whoever leaves a game and will be ranked stays in its live standings."""

import pytest

from tests.games.bench import ADA, BEN, CY, DEE, Bench
from twisted_server.wire import messages


@pytest.fixture
def race():
    """Ben has finished first, and left."""
    bench = Bench(ADA, BEN, CY, end_on="all").start()
    bench.wait(1000)
    bench.fill(BEN)
    bench.leave(BEN)
    return bench


def listed(bench, reader):
    return [(each.name, each.rank) for each in bench.last(reader, messages.Leavers).players]


def test_those_there_and_those_who_come_are_told_once(race):
    race.enter(DEE)
    for reader in (ADA, DEE):
        assert listed(race, reader) == [("P2", 1)]
        assert len(race.all(reader, messages.Leavers)) == 1


def test_it_is_told_again_after_a_restart(race):
    race.crash(1000)
    race.told.clear()
    for reader in (ADA, CY):
        race.enter(reader)
        assert listed(race, reader) == [("P2", 1)]


def test_only_a_seat_takes_them_off_the_list(race):
    race.enter(BEN, spectate=True)
    assert listed(race, ADA) == listed(race, BEN) == [("P2", 1)]
    race.enter(BEN, spectate=False)
    assert listed(race, ADA) == []


def test_the_list_follows_the_host(race):
    race.host("rename", BEN, "Bea")
    assert listed(race, ADA) == [("Bea", 1)]
    race.ban(BEN)
    assert listed(race, ADA) == []


@pytest.mark.parametrize(("cells", "reason"), [(0, "quit"), (1, "kicked"), (1, "timeout")])
def test_the_idle_the_removed_and_the_absent_are_not_on_it(cells, reason):
    bench = Bench(ADA, BEN).start()
    bench.fill(BEN, bench.answers()[:cells])
    bench.leave(BEN, reason)
    assert bench.all(ADA, messages.Leavers) == []
