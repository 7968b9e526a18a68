"""How long the history's pages take to open, beside a plain page of Django's admin.

python -m tests.benchmarks.history [--matches N]
"""

import argparse
import os
import random
import statistics
import tempfile
import time
from datetime import UTC, datetime, timedelta

from adminsite import installation
from tests.support.puzzles import samples

PLAYERS, ROOMS, BANKS, SEATS = 20_000, 20_000, 20, 4
REGULAR = 1  # plays in every tenth match
FIRST_ID = 1000  # above those of the matches that are really played
RUNS = 7


def play_large_race(players):
    from tests.admin.played import Played

    names = [f"Pupil {number}" for number in range(1, players + 1)]
    bots = range(2, players + 1, 9)
    game = Played(names, bots, kind="9x9", end_on="all", seats=players).start()
    chance, answers = random.Random(1), game.answers()
    moves = []
    for player in range(1, players + 1):
        at, pace = 0, chance.uniform(3000, 13_000)
        for move in chance.sample(answers, len(answers)):
            at += int(chance.expovariate(1 / pace))
            moves.append((at, player, move))
    began = game.now
    for at, player, move in sorted(moves):
        game.wait(began + at - game.now)
        if game.match is None:
            break
        game.fill(player, [move])
    game.wait(600_000)
    return game.store()


def invent_matches(count):
    from django.db import transaction

    from adminsite.history.models import Match, PlayedPuzzle, Standing
    from adminsite.players.models import Player

    chance, start = random.Random(1), datetime(2024, 1, 1, tzinfo=UTC)
    Player.objects.bulk_create(
        (Player(n, f"Pupil {n}", n % 9 == 2, "", start, start) for n in range(1, PLAYERS + 1)),
        ignore_conflicts=True,
    )
    columns = [PlayedPuzzle.columns(samples(kind)[0]) for kind in ("4x4", "9x9")]
    settings = Match.objects.values_list("settings", flat=True)[0]
    matches, puzzles, standings = [], [], []
    for pk in range(FIRST_ID, FIRST_ID + count):
        seated = chance.sample(range(2, PLAYERS + 1), SEATS)
        if pk % 10 == 0:
            seated[chance.randrange(SEATS)] = REGULAR
        at = start + timedelta(minutes=10 * pk)
        matches.append(
            Match(
                id=pk,
                room=f"room-{chance.randrange(ROOMS)}",
                mode=chance.choice(["race", "race", "coop", "turns"]),
                reason="solved",
                started_at=at,
                ended_at=at + timedelta(minutes=5),
                winner_id=seated[0],
                told_winner_id=seated[0],
                settings=settings,
                bank_name=f"Bank {pk % BANKS}",
                journal_room_id=0,
                journal_position=0,
            )
        )
        puzzles.append(PlayedPuzzle(match_id=pk, **chance.choice(columns)))
        standings += (
            Standing(None, pk, n, f"Pupil {n}", rank, 0, 0, rank * 60_000 + chance.randrange(9999))
            for rank, n in enumerate(seated, 1)
        )
    with transaction.atomic():
        for rows in (matches, puzzles, standings):
            type(rows[0]).objects.bulk_create(rows)


def measure(pages):
    from django.contrib.auth.models import User
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.create_superuser("measurer"))
    print("| Page | Queries | Median ms | Slowest ms | CPU ms |\n|---|---|---|---|---|")
    for label, page in pages.items():
        with CaptureQueriesContext(connection) as queries:
            assert client.get(f"/admin/{page}").status_code == 200, page
        count, times, cpu_before = len(queries), [], time.process_time()
        for _ in range(RUNS):
            began = time.perf_counter()
            client.get(f"/admin/{page}")
            times.append((time.perf_counter() - began) * 1000)
        cpu_ms = (time.process_time() - cpu_before) * 1000 / RUNS
        figures = (f"{ms:.0f}" for ms in (statistics.median(times), max(times), cpu_ms))
        print(f"| {label} | {count} | {' | '.join(figures)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=100_000)
    count = parser.parse_args().matches
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SUDOKU_DATA"] = folder
        installation.prepare()
        small, large = play_large_race(2), play_large_race(200)
        invent_matches(count)
        matches = "history/match/"
        measure(
            {
                "Django's own list of groups": "auth/group/",
                "Matches": matches,
                "Matches, last page": f"{matches}?p={count // 50}",
                "Oldest first, middle page": f"{matches}?o=2&p={count // 100}",
                "By date": f"{matches}?from=2024-02-01&until=2025-06-30",
                "By room": f"{matches}?room=room-77",
                "By player": f"{matches}?player=pupil+1",
                "By mode and bank": f"{matches}?mode__exact=race&bank=Bank+3",
                "Search that finds a few": f"{matches}?q=pupil+12345",
                "Search that finds all": f"{matches}?q=pupil",
                "A match of 2": f"{matches}{small.pk}/change/",
                "A match of 200": f"{matches}{large.pk}/change/",
                "Players": "players/player/",
                "A player of every tenth match": f"players/player/{REGULAR}/change/",
            }
        )


if __name__ == "__main__":
    main()
