"""Stored matches for the benchmarks. Call these once Django is set up."""

import random
from datetime import UTC, datetime, timedelta

from tests.support.puzzles import samples

BANKS, SEATS = 20, 4
REGULAR = 1  # plays in every tenth match
FIRST_ID = 1000  # above those of the matches that are really played


def play_race(players):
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


def invent_matches(count, players, rooms):
    """They take their settings from a match that has been played."""
    from django.db import transaction

    from adminsite.history.models import Match, PlayedPuzzle, Standing
    from adminsite.players.models import Player

    chance, start = random.Random(1), datetime(2024, 1, 1, tzinfo=UTC)
    Player.objects.bulk_create(
        (Player(n, f"Pupil {n}", n % 9 == 2, "", start, start) for n in range(1, players + 1)),
        ignore_conflicts=True,
    )
    columns = [PlayedPuzzle.columns(samples(kind)[0]) for kind in ("4x4", "9x9")]
    settings = Match.objects.values_list("settings", flat=True)[0]
    matches, puzzles, standings = [], [], []
    for pk in range(FIRST_ID, FIRST_ID + count):
        seated = chance.sample(range(2, players + 1), SEATS)
        if pk % 10 == 0:
            seated[chance.randrange(SEATS)] = REGULAR
        at = start + timedelta(minutes=10 * pk)
        matches.append(
            Match(
                id=pk,
                room=f"room-{chance.randrange(rooms)}",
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
