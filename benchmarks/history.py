"""How long the history's pages take to open, beside a plain page of Django's admin.

python -m benchmarks.history [--matches N]
"""

import argparse
import os
import statistics
import tempfile
import time

from adminsite import installation
from benchmarks.past import REGULAR, invent_matches, play_race

PLAYERS, ROOMS = 20_000, 20_000
RUNS = 7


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
        small, large = play_race(2), play_race(200)
        invent_matches(count, PLAYERS, ROOMS)
        matches = "history/match/"
        measure(
            {
                "Django's own list of roles": "auth/group/",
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
