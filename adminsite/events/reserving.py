"""Setting a tournament's puzzles aside, so that none comes twice or is seen beforehand."""

from collections.abc import Collection

from django.db import transaction

from adminsite.banks.models import Puzzle
from adminsite.events.models import Reservation, Round, Tournament
from adminsite.rooms.models import Room


def pick(round: Round, room: Room, taken: Collection[str]) -> list[Puzzle]:
    """Puzzles for the round, none with `taken` givens. Raises `BankError` if there are too few."""
    own = Reservation.objects.filter(round__tournament=round.tournament_id or 0)
    pool = round.puzzle_pool_in(room).including_reserved(own.values("puzzle")).excluding(taken)
    return pool.least_used(round.settings_in(room).sudokus)


def played_givens(tournament: Tournament) -> list[str]:
    played = Puzzle.objects.filter(
        reservation__round__tournament=tournament.pk or 0, reservation__round__match__isnull=False
    )
    return list(played.values_list("givens", flat=True))


@transaction.atomic
def reserve(tournament: Tournament, only_next: bool = False) -> None:
    """Choose for each round still to come. Called again, it follows edits and deleted puzzles."""
    if tournament.room is None:
        return
    tournament.lock()
    taken = played_givens(tournament)
    for round in tournament.rounds.filter(match__isnull=True)[: 1 if only_next else None]:
        puzzles = pick(round, tournament.room, taken)
        taken += (puzzle.givens for puzzle in puzzles)
        round.reservations.all().delete()
        Reservation.objects.bulk_create(Reservation(round=round, puzzle=each) for each in puzzles)
