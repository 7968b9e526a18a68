"""Rooms too big for everyone to be told of everyone."""

import random

import pytest

from tests.games.bench import Bench
from twisted_server.games.broadcast import broadcaster, interest, results
from twisted_server.wire import messages, requests
from twisted_server.wire.codec import encode


def crowded(size, **settings):
    return Bench(*range(1, size + 1), creator=None, seats=2000, kind="9x9", **settings)


class Screen:
    """What a client knows of the players, by the protocol's rules."""

    def __init__(self, told):
        self.players, self.total = {}, None
        for message in told:
            match message:
                case messages.PlayerJoin():
                    self.total = message.total
                    self.players |= {
                        each.player_id: [each.connected, each.cells_left]
                        for each in message.players
                    }
                case messages.PlayerLeave(reason="quit") | messages.PlayerGone():
                    self.players.pop(message.player_id, None)
                case messages.PlayerLeave() if message.player_id in self.players:
                    self.players[message.player_id][0] = False
                case messages.UpdatePlayerScore():
                    for player_id, cells_left in message.scores:
                        if player_id in self.players:
                            self.players[player_id][1] = cells_left


def test_a_list_is_whole_up_to_200_and_then_holds_the_leaders_and_the_recipient():
    bench = crowded(201)
    assert (len(Screen(bench.told[200]).players), bench.told[200][1].total) == (200, None)
    entry = bench.told[201][1]
    assert (len(entry.players), entry.players[-1].player_id, entry.total) == (51, 201, 201)
    bench.wait(250)
    assert Screen(bench.told[1]).total == 201


def test_the_rest_of_the_players_and_of_the_standings_can_be_paged():
    bench = crowded(450).start()
    bench.fill(400)
    end = bench.last(450, messages.EndGame)
    assert (len(end.standings), end.standings[0].player_id, end.total) == (51, 400, 450)
    players, standings = [], []
    for offset in (0, 200, 400, 600):
        bench.ask(1, requests.GetPlayers(offset))
        bench.ask(1, requests.GetStandings(end.match_id, offset))
        players += bench.last(1, messages.Players).players
        standings += bench.last(1, messages.Standings).standings
    assert [each.player_id for each in players] == list(range(1, 451))
    assert (len({each.player_id for each in standings}), standings[:50]) == (
        450,
        end.standings[:50],
    )
    assert bench.ask(1, requests.GetStandings(end.match_id + 1, 0)) == "no_such_match"


def test_up_to_500_players_everyone_is_sent_every_score():
    bench = crowded(500).start()
    bench.fill(333, bench.answers()[:1])
    update = messages.UpdatePlayerScore([(333, len(bench.answers()) - 1)])
    assert all(bench.told[player][-1] == update for player in range(1, 501))


def test_what_a_crowd_is_sent_grows_with_its_size_and_not_with_the_square():
    def bytes_each(size):
        bench = crowded(size).start()
        for player in range(1, size + 1):
            bench.fill(player, bench.answers()[:1])
        for player in range(1, size + 1):
            bench.leave(player, "connection_lost")
        for player in range(1, size + 1):
            bench.enter(player)
        bench.wait(250)
        told = [message for each in bench.told.values() for message in each]
        sizes = {id(each): each for each in told}
        sizes = {key: len(encode(each)) for key, each in sizes.items()}
        return sum(sizes[id(each)] for each in told) / size

    assert bytes_each(1200) < 1.1 * bytes_each(600)


@pytest.mark.parametrize("seed", range(8))
def test_no_screen_shows_what_is_untrue_while_a_crowd_forms_and_disperses(monkeypatch, seed):
    for name, small in {"WHOLE_LISTS": 8, "WHOLE_SCORES": 12, "LEADERS": 4}.items():
        for module in (broadcaster, results):
            monkeypatch.setattr(module, name, small, raising=False)
    monkeypatch.setattr(interest, "LEADERS", 4)
    monkeypatch.setattr(interest, "SURE_LEADERS", 2)
    chance, bench, sizes = random.Random(seed), crowded(0, duration_s=None).start(), set()
    state = bench.state
    for step in range(900):
        player, growing = chance.randint(1, 20), step // 150 % 2 == 0
        if not state.is_connected(player):
            if chance.random() < (0.9 if growing else 0.1):
                bench.told[player].clear()
                bench.enter(player)
        elif chance.random() < (0.15 if growing else 0.6):
            bench.leave(player, chance.choice(["quit", "quit", "timeout"]))
        else:
            bench.move(player, *chance.choice(bench.answers()[1:]))
        if step % 5:
            continue
        bench.wait(250)
        sizes.add(len(state.members))
        truth = {each.player_id: each for each in bench.room.page_of_players(0)}
        truth = {key: [each.connected, each.cells_left] for key, each in truth.items()}
        best = sorted(cells_left for _, cells_left in truth.values())[:2]
        for player in state.connected():
            screen = Screen(bench.told[player])
            assert screen.players == {each: truth.get(each) for each in screen.players}
            assert player in screen.players
            assert (screen.total or len(screen.players)) == len(truth)
            assert sorted(cells_left for _, cells_left in screen.players.values())[:2] == best
    assert min(sizes) < 8 < 12 < max(sizes)


@pytest.mark.parametrize("reason", ["timeout", "quit"])
def test_a_crowd_that_leaves_in_the_order_of_succession_hears_of_few_masters(reason):
    bench = Bench(*range(1, 601), seats=2000, kind="9x9").start()
    before = len(bench.all(600, messages.Room))
    for player in range(1, 301):
        bench.leave(player, reason)
    bench.enter(700)
    bench.wait(1000)
    masters = [each.master_id for each in bench.all(600, messages.Room)[before:]]
    assert masters == [2, None, 301]
    assert 301 in Screen(bench.told[600]).players


def test_whoever_enters_a_crowd_as_its_master_hears_of_the_room_first():
    bench = Bench(*range(1, 301), seats=2000, kind="9x9")
    bench.leave(1)
    bench.told.clear()
    bench.enter(1)
    assert [type(each) for each in bench.told[1][:2]] == [messages.Room, messages.PlayerJoin]
