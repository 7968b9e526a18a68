"""The client as a member of a group, against the real service."""

import json

from tests.support.served_class import ServedClass

PREAMBLE = """
import json, sys
from random import Random
from twisted.internet.task import react
from bots import Client, Disconnected, Refused, requests
from bots.bot import Bot
from bots.concurrency import run_concurrently
from bots.skills import SKILLS

url, group, *pupils = json.loads(sys.argv[1])

async def signed_in(reactor, name, _id, pin, _card):
    client = Client(reactor, url)
    await client.login(name, group=group, pin=pin)
    return client
"""
SIGNING_OUT = """
async def story(reactor):
    ada = await signed_in(reactor, *pupils[0])
    token = ada.token
    ada.drop()
    while not ada.reconnects:
        await ada.sleep(0.05)
    print(ada.view.name, ada.view.room.code == group, ada.token == token)
    await ada.log_out()
    try:
        await ada.request(requests.GetPlayers())
    except Disconnected as ending:
        print(ending)
    try:
        await Client(reactor, url).login(token=token)
    except Refused as refusal:
        print(refusal.code)

react(story)
"""
RACING = """
async def play(client):
    end = await Bot(client, SKILLS["instant"], Random()).play_game()
    (own,) = (each for each in end.standings if each.player_id == client.view.player_id)
    print(own.name, end.sudokus[0].kind, own.cells_left)

async def story(reactor):
    clients = [await signed_in(reactor, *pupil) for pupil in pupils]
    print("seated", flush=True)
    await run_concurrently(map(play, clients))

react(story)
"""


def command(service, group, story):
    return (
        "python",
        "-c",
        PREAMBLE + story,
        json.dumps([service.url("ws"), group.code, *group.pupils]),
    )


def test_a_member_comes_back_by_the_token_until_it_logs_out(service):
    done = service.run(*command(service, ServedClass(service, ["Ada"]), SIGNING_OUT))
    assert done.stdout.splitlines() == ["Ada True True", "The client has logged out.", "bad_token"]


def test_bots_each_solve_the_puzzle_of_their_own_level(service):
    group = ServedClass(service, ["Ada", "Ben"])
    group.set_up(members={group.pupils[1]: {"kind": "6x6"}}, another_puzzle=True, ranks="none")
    with service.spawn(*command(service, group, RACING)) as bots:
        try:
            assert bots.stdout.readline() == "seated\n"
            assert group.press("start")
            said, _complaints = bots.communicate(timeout=120)
        finally:
            bots.kill()
    assert sorted(said.splitlines()) == ["Ada 4x4 0", "Ben 6x6 0"]
