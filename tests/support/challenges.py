"""Challenges for tests that have the database."""

from datetime import timedelta

from django.utils import timezone

from adminsite.banks.models import Bank
from adminsite.banks.stock import add_puzzles
from adminsite.challenges.creating import create_challenge
from adminsite.challenges.models import Challenge
from adminsite.upkeep.challenge_deletion import delete_some
from tests.support.puzzles import samples


def make_challenge(name="Friday", points=(10, 20), puzzles=None, **fields):
    """Open from now for a day, on 4x4s, unless `fields` or the `GradedPuzzle`s say otherwise.

    Its window may be in the past. Its solutions are `each.graded.solution` of `booklet()`.
    """
    puzzles = puzzles or samples("4x4", len(points))
    bank = Bank.objects.create(name=f"Booklet {Bank.objects.count()}", owner=fields.get("owner"))
    add_puzzles(bank, puzzles)
    now, day = timezone.now(), timedelta(days=1)
    closes_at = fields.pop("closes_at", None) or fields.get("opens_at", now) + day
    opens_at = fields.pop("opens_at", now if now < closes_at else closes_at - day)
    challenge = Challenge(name=name, opens_at=now, closes_at=now + day, **fields)
    create_challenge(challenge, list(zip(bank.puzzles.order_by("pk"), points, strict=True)))
    challenge.opens_at, challenge.closes_at = opens_at, closes_at
    challenge.save()
    return challenge


def delete_challenge(challenge, by):
    while not delete_some(challenge, by):
        pass
