"""The server's CPU per move and the time to an `ack`, beside a bare server, on loopback."""

import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import quantiles

import psutil
from twisted.internet.defer import gatherResults
from twisted.internet.task import deferLater, react

from bots import Client, requests
from bots.together import together
from tests.support.service import Service

WARM_UP_S = 3


@contextmanager
def ninefold():
    with tempfile.TemporaryDirectory() as folder, Service(Path(folder) / "data") as service:
        yield service.process.pid, {each: service.url(each) for each in ("tcp", "ws")}


@contextmanager
def bare_server():
    command = [sys.executable, "-m", "tests.benchmarks.bare_server"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            ports = {each: int(process.stdout.readline()) for each in ("tcp", "ws")}
            yield process.pid, {each: f"{each}://127.0.0.1:{port}" for each, port in ports.items()}
        finally:
            process.terminate()


async def fill_room(clients, players):
    master, *others = players
    await master.login("Master", room=None)
    await master.request(requests.CreateRoom("race", {"feedback": "none", "countdown_s": 0}))
    code = master.view.room.code if master.view.room else None
    await together(client.login("Player", room=code) for client in others)
    await master.request(requests.Start())
    clients.extend(players)


async def measure(reactor, pid, url, options):
    """Open loop: a move's time counts from when it was due, however late it was sent."""
    clients, answers, waits, rng = [], [], [], Random(1)
    for _ in range(options.rooms):
        await fill_room(clients, [Client(reactor, url) for _ in range(options.players)])
    await deferLater(reactor, 0.5)
    counted_from = reactor.seconds() + WARM_UP_S
    end = counted_from + options.seconds

    async def play(client):
        cell = client.view.game.grids[0].index(0) if client.view.game else 0
        due, value = reactor.seconds() + rng.random() / options.rate, 0
        while due < end:
            await deferLater(reactor, max(0, due - reactor.seconds()))
            value = 1 - value
            answer = client.request(requests.ChangeCell(cell, value))
            if due >= counted_from:
                answer.addCallback(lambda _, due=due: waits.append(reactor.seconds() - due))
            answers.append(answer)
            due += 1 / options.rate

    def cpu_s():
        return sum(psutil.Process(pid).cpu_times()[:4])

    cpu_at_start = deferLater(reactor, WARM_UP_S, cpu_s)
    await together(play(client) for client in clients)
    await gatherResults(answers).addTimeout(30, reactor)
    cpu = cpu_s() - await cpu_at_start
    await together(client.close() for client in clients)
    percentiles = quantiles(waits, n=100)
    return len(waits), cpu / len(waits) * 1e6, percentiles[49] * 1e3, percentiles[98] * 1e3


async def main(reactor, options):
    print(f"{options.rooms} rooms of {options.players}, {options.rate:g} moves a second each")
    print(f"{'server':<14}{'over':<6}{'moves':>8}{'CPU µs/move':>13}{'p50 ms':>9}{'p99 ms':>9}")
    for transport in ("tcp", "ws"):
        for server in (ninefold, bare_server):
            with server() as (pid, urls):
                moves, cpu, p50, p99 = await measure(reactor, pid, urls[transport], options)
            print(
                f"{server.__name__:<14}{transport:<6}{moves:>8}{cpu:>13.0f}{p50:>9.1f}{p99:>9.1f}"
            )


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=25)
    parser.add_argument("--players", type=int, default=8)
    parser.add_argument("--rate", type=float, default=2)
    parser.add_argument("--seconds", type=float, default=20)
    react(main, [parser.parse_args()])
