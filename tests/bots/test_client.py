"""The client against the whole service, on a fake clock and network."""

import re
from pathlib import Path
from random import Random

import pytest
from twisted.internet.defer import Deferred, fail

from bots import Client, Disconnected, Refused, messages, requests
from bots.bot import Bot
from bots.concurrency import run_concurrently
from bots.pusher import step
from bots.skills import SKILLS
from tests.simulation.world import World


@pytest.fixture
def world():
    return World("client", "coop", seconds=0)


def run(world, coroutine):
    outcome = []
    Deferred.fromCoroutine(coroutine).addBoth(outcome.append)
    started = world.clock.seconds()
    while not outcome:
        world.clock.step()
        assert world.clock.seconds() < started + 7200
    return outcome[0].raiseException() if hasattr(outcome[0], "raiseException") else outcome[0]


async def in_a_game(world, mode, count=1, **settings):
    clients = [Client(world.clock, world.dial, rng=Random(n)) for n in range(count)]
    await clients[0].login("Ada", room=None)
    await clients[0].request(requests.CreateRoom(mode, {"countdown_s": 0} | settings))
    for client in clients[1:]:
        await client.login("Ben", room=clients[0].view.room.code)
    await clients[0].request(requests.Start())
    await clients[0].sleep(5)
    return clients


@pytest.mark.parametrize("drop_after_s", [0, 0.02, 0.04, 0.06, 0.08])
def test_moves_typed_around_a_broken_connection_each_apply_once(world, drop_after_s):
    async def story():
        ada, ben = await in_a_game(world, "freeform", 2)
        seen = []
        ben.on_message = lambda m: isinstance(m, messages.CellsChanged) and seen.append(m)
        world.clock.callLater(drop_after_s, ada.drop)
        answers = []
        for cell in range(20):
            answers.append(ada.request(requests.ChangeCell(cell, 5)))
            await ada.sleep(0.015)
        for answer in answers:
            assert (await answer).result in ("ok", "duplicate")
        await ada.sleep(5)
        assert [each.changes[0].cell for each in seen] == list(range(20))
        assert (ada.reconnects, ada.view.game.grids) == (1, ben.view.game.grids)

    run(world, story())


def test_a_client_that_misses_a_version_fetches_the_grid(world):
    async def story():
        ada, ben = await in_a_game(world, "freeform", 2)
        receive = ben.received
        ben.received = lambda payload: b'"version":1,' in payload or receive(payload)
        for cell in (0, 1):
            await ada.request(requests.ChangeCell(cell, 5))
        await ben.until(lambda: ben.view.game.version == 2)
        assert ben.view.game.grids[0][:3] == [5, 5, 0]

    run(world, story())


def test_a_replaced_client_does_not_fight_back(world):
    async def story():
        (first,) = await in_a_game(world, "race")
        second = Client(world.clock, world.dial)
        await second.login(token=first.token)
        await second.sleep(120)
        await second.request(requests.GetGrid())
        with pytest.raises(Disconnected, match="somewhere else"):
            await first.request(requests.GetGrid())

    run(world, story())


def test_a_client_gives_up_on_a_server_that_stays_away(world):
    async def story():
        (ada,) = await in_a_game(world, "race")
        world.process.alive = False
        ada.drop()
        with pytest.raises(Disconnected, match="not back within 60 s"):
            await ada.until(lambda: False)

    run(world, story())


async def at_once(work):
    return work()


def play_out(world, mode, skills, **settings):
    async def story():
        clients = await in_a_game(world, mode, len(skills), duration_s=None, **settings)
        bots = [Bot(c, SKILLS[s], Random(s), at_once) for c, s in zip(clients, skills, strict=True)]
        results = []

        async def play(bot):
            results.append(await bot.play_game())

        await run_concurrently(map(play, bots))
        return results[0]

    return run(world, story())


@pytest.mark.parametrize("feedback", ["instant", "none"])
def test_a_better_skill_finishes_a_race_sooner(world, feedback):
    end = play_out(world, "race", ["beginner", "casual", "expert"], end_on="all", feedback=feedback)
    assert [each.player_id for each in end.standings] == [3, 2, 1]
    assert end.standings[0].time_ms > 20_000


@pytest.mark.parametrize("mode", ["coop", "turns"])
def test_human_like_bots_share_a_grid_and_make_the_odd_mistake(world, mode):
    end = play_out(world, mode, ["beginner", "casual"], sudokus=3)
    assert end.reason == "solved"
    assert all(each.cells for each in end.standings)
    assert 0 < sum(each.mistakes for each in end.standings) < 20


@pytest.mark.parametrize("feedback", ["instant", "none"])
def test_bots_of_every_skill_fill_their_teams_grid(world, feedback):
    end = play_out(world, "teams", ["beginner", "casual", "expert"] * 2, feedback=feedback)
    assert (end.reason, end.teams[0].team) == ("solved", end.winning_team)
    assert sum(bool(each.cells) for each in end.standings if each.team == end.winning_team) > 1

    end = play_out(world, "teams", list(SKILLS), teams=4, end_on="all", feedback=feedback)
    assert [team.cells_left for team in end.teams] == [0, 0, 0, 0]


def test_a_bot_whose_own_time_is_up_waits_until_it_is_given_more(world):
    async def story():
        (ada,) = await in_a_game(world, "race", kind="4x4")
        request, tries = ada.request, []
        too_late = Refused(messages.Error("not_running", "Your time is up."))
        ada.request = lambda move: tries.append(move) or fail(too_late)
        bot = Bot(ada, SKILLS["instant"], Random(), at_once)
        playing = Deferred.fromCoroutine(bot.play_game())
        await ada.sleep(30)
        assert len(tries) == 1
        ada.request = request
        ada.view.game.ends_at += 60_000
        assert (await playing).reason == "solved"

    run(world, story())


@pytest.mark.parametrize("mode", ["race", "teams", "coop", "turns"])
def test_bots_play_a_mode_whose_name_they_do_not_know(world, monkeypatch, mode):
    receive, heard = Client.received, []

    def renamed(client, payload):
        heard.append(payload.replace(f'"mode":"{mode}"'.encode(), b'"mode":"novel"'))
        receive(client, heard[-1])

    monkeypatch.setattr(Client, "received", renamed)
    end = play_out(world, mode, ["instant", "instant"], kind="6x6")
    assert end.reason == "solved"
    assert any(b'"novel"' in payload for payload in heard)
    assert not any(b"not_your_turn" in payload for payload in heard)


def test_a_block_is_pushed_only_into_an_empty_cell_on_the_grid():
    grid = [0] * 100
    grid[25], grid[35], grid[36], grid[37] = 2, 1000, 2, 2
    assert step(grid, 10, 1000, (-1, 0)) == {15: 2, 25: 1000, 35: 0}
    assert step(grid, 10, 1000, (0, 1)) == step([0, 1000, 2, 0, 0, 0], 3, 1000, (0, 1)) == {}


SOLO_BOT = """
import sys
from random import Random
from twisted.internet.task import react
from bots import Client, requests
from bots.bot import Bot
from bots.skills import SKILLS

async def play(reactor):
    client = Client(reactor, sys.argv[1])
    await client.login("Ada", room=None)
    await client.request(requests.CreateRoom("solo", {"kind": "4x4"}))
    if not client.view.game:
        await client.request(requests.Start())
    print((await Bot(client, SKILLS["instant"], Random()).play_game()).reason)

react(play)
"""


def test_a_bot_finishes_a_solo_game(service):
    assert service.run("python", "-c", SOLO_BOT, service.url("tcp")).stdout == "solved\n"


def test_the_manuals_example_plays_a_game(service):
    manual = (Path(__file__).parents[2] / "docs/bots.md").read_text()
    example = re.search(r"```python\n(.*?)```", manual, re.S)[1]
    done = service.run("python", "-c", example.replace("tcp://127.0.0.1:4000", service.url("ws")))
    assert (done.returncode, "cells_left=0" in done.stdout) == (0, True)
