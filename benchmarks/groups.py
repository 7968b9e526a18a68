"""How long a group's pages take to open for its host. Fails if any takes half a second.

python -m benchmarks.groups [--groups N] [--matches N]
"""

import argparse
import os
import random
import statistics
import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta

from adminsite import installation

MEMBERS, GROUPS_OF_A_HOST = 30, 5
BUSIEST_SHARE = 0.1  # of all matches are the measured group's
FIRST_DAY, SCHOOL_YEAR = datetime(2026, 9, 7, 9, tzinfo=UTC), timedelta(weeks=40)
RUNS, LIMIT_MS = 7, 500


def make_groups(count):
    from django.contrib.auth.models import Group as Role
    from django.contrib.auth.models import User

    from adminsite.upkeep.roles import HOSTS
    from tests.admin.past_matches import LONG_AGO
    from tests.support.groups import make_group

    groups = []
    for number in range(count):
        host, _ = User.objects.get_or_create(
            username=f"host{number // GROUPS_OF_A_HOST}", is_staff=True
        )
        host.groups.add(Role.objects.get(name=HOSTS))
        names = [f"Pupil {number}-{each}" for each in range(MEMBERS)]
        group, members = make_group(f"Class {number}", names, host)
        group.members.update(joined_at=LONG_AGO)
        groups.append((group, members))
    return groups


def invent_matches(group, members, count, chance):
    """Nearly the whole group plays each, at two levels. Every fifth is in teams."""
    from adminsite.history.models import Match, Standing
    from tests.admin.past_matches import left, took, unsaved_match

    matches, standings = [], []
    for number in range(count):
        in_teams, results = number % 5 == 4, {}
        for seat, member in enumerate(members):
            if chance.random() < 0.95:
                own = {"mistakes": chance.randrange(4), "hints": chance.randrange(2)}
                own |= {"difficulty": "easy" if seat % 3 else "medium"}
                own |= {"team": seat % 4 + 1, "cells": 5} if in_teams else {}
                finished = took(chance.uniform(4, 10), **own)
                results[member] = finished if chance.random() < 0.8 else left(9, **own)
        at = FIRST_DAY + SCHOOL_YEAR * number / count
        match, theirs = unsaved_match(group, at, results, "teams" if in_teams else "race")
        matches.append(match)
        standings += theirs
    Match.objects.bulk_create(matches)
    Standing.objects.bulk_create(standings)


def measure(host, pages):
    """Prints a table, and returns the labels of the pages that are too slow."""
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    client = Client(headers={"host": "localhost"})
    client.force_login(host)

    def open_page(url):
        began = time.perf_counter()
        response = client.get(url)
        response.getvalue()  # a download is made while it is read
        assert response.status_code == 200, url
        return (time.perf_counter() - began) * 1000

    print("| Page | Queries | Median ms | Slowest ms |\n|---|---|---|---|")
    too_slow = []
    for label, url in pages.items():
        with CaptureQueriesContext(connection) as queries:
            open_page(url)
        count, times = len(queries), [open_page(url) for _ in range(RUNS)]
        median = statistics.median(times)
        print(f"| {label} | {count} | {median:.0f} | {max(times):.0f} |", flush=True)
        if median >= LIMIT_MS:
            too_slow.append(label)
    return too_slow


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--groups", type=int, default=50)
    parser.add_argument("--matches", type=int, default=5000)
    options = parser.parse_args()
    if options.groups < 2:
        parser.error("--groups must be at least 2")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SUDOKU_DATA"] = folder
        installation.prepare()
        from tests.admin.group_pages import group_pages, start_lesson

        (group, members), *others = make_groups(options.groups)
        chance, own = random.Random(1), round(options.matches * BUSIEST_SHARE)
        invent_matches(group, members, own, chance)
        for number, other in enumerate(others):
            invent_matches(*other, len(range(number, options.matches - own, len(others))), chance)
        start_lesson(group, members)
        year = {"first": FIRST_DAY.date(), "last": (FIRST_DAY + SCHOOL_YEAR).date()}
        too_slow = measure(group.owner, group_pages(group, members[0], year))
    if too_slow:
        sys.exit(f"Not under {LIMIT_MS} ms: {', '.join(too_slow)}")


if __name__ == "__main__":
    main()
