"""A node loses the database, alone or with all the others."""

import pytest

from tests.cluster.test_exchange import NodeRig, run_together
from tests.support.cluster import Pair
from tests.support.memory_store import MemoryStore
from tests.support.peer import types
from tests.support.service import wait_for


@pytest.fixture
def rigs():
    store = MemoryStore()
    rigs = [NodeRig("edge", store), NodeRig("home", store)]
    run_together(rigs)
    return rigs


def run_for_a_while(rigs):
    for _ in range(4):
        run_together(rigs)


def test_a_node_that_alone_has_lost_it_sends_players_away_until_it_is_back(rigs):
    one, two = rigs
    ada, ben = one.login("Ada", room=None), two.login("Ben", room=None)
    one.database.away = True
    run_for_a_while(rigs)
    for turned_away in (ada, one.connect()):
        assert (turned_away.last("disconnect")["reason"], turned_away.ending) == (
            "shutdown",
            "closed",
        )
    assert ben.ending is None
    one.database.away = False
    run_together(rigs)
    assert one.login("Cy", room=None).last("connection_info") and one.app.is_healthy()


def test_players_wait_where_they_are_if_all_have_lost_it_though_one_is_back_first(rigs):
    one, two = rigs
    ada = one.login("Ada", room=None)
    one.database.away = two.database.away = True
    run_for_a_while(rigs)
    two.database.away = False
    run_together(rigs)
    one.database.away = False
    run_for_a_while(rigs)
    assert (ada.last("error")["code"], ada.ending) == ("unavailable", None)


def test_its_players_finish_their_race_at_another_node(
    prepared_postgres_folder, tmp_path, postgres_url, pgbouncer
):
    pair = Pair(prepared_postgres_folder, tmp_path, postgres_url)
    pair.one.environment["DATABASE_URL"] = pgbouncer.in_front_of(postgres_url)
    with pair:
        ada, ben = pair.game(kind="4x4")
        first, *rest = ada.answers()
        ada.play([first])
        pgbouncer.stop()
        assert ada.expect_closed()[-1]["reason"] == "shutdown"
        wait_for(lambda: pair.owner_of(ada.code) is pair.two)
        ada = pair.two.login(token=ada.token)
        ada.play(rest)
        assert ben.expect("end_game")["winner_id"] == ada.id
        assert "disconnect" not in types(ben.heard)
        pgbouncer.start()
        wait_for(pair.one.is_healthy)
        pair.one.login("Cy", room=None)
