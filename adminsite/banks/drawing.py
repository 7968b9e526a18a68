"""Choosing the puzzles for a game."""

from random import SystemRandom

from django.db.models import F, QuerySet

from adminsite.banks.models import Bank, Puzzle
from adminsite.banks.stock import BankError
from twisted_server.puzzles.disguise import disguise
from twisted_server.puzzles.generator import REACHABLE
from twisted_server.puzzles.puzzle import DIFFICULTIES, Difficulty, GradedPuzzle, Kind

LOW_STOCK_GAMES = 3


class Supply:
    """The puzzles of a bank that suit a game. A `difficulty` of None admits any."""

    def __init__(self, bank: Bank, kind: Kind, difficulty: Difficulty | None) -> None:
        self.bank = bank
        self._kind = kind
        if bank.is_starter and difficulty is not None:
            difficulty = _nearest_grade(kind, difficulty)
        self._label = kind if difficulty is None else f"{difficulty} {kind}"
        self._puzzles: QuerySet[Puzzle] = bank.puzzles.filter(kind=kind, retired=False)
        if difficulty is not None:
            self._puzzles = self._puzzles.filter(difficulty=difficulty)

    def draw(self, count: int) -> dict[int, GradedPuzzle]:
        """The least used, by id. Raises `BankError` if there are too few."""
        drawn = list(self._puzzles.order_by("times_used", "pk")[:count])
        if len(drawn) < count:
            raise BankError(self._shortage(len(drawn), count))
        Puzzle.objects.filter(pk__in=[puzzle.pk for puzzle in drawn]).update(
            times_used=F("times_used") + 1
        )
        if self.bank.is_starter:  # it is small and public, so nobody may recognise a grid
            return {puzzle.pk: disguise(puzzle.graded, SystemRandom()) for puzzle in drawn}
        return {puzzle.pk: puzzle.graded for puzzle in drawn}

    def warning(self, per_game: int) -> str | None:
        """What the host should know if the next games would fail, or repeat puzzles."""
        if self.bank.is_starter:
            return None
        if (held := self._puzzles[:per_game].count()) < per_game:
            return self._shortage(held, per_game)
        enough = LOW_STOCK_GAMES * per_game
        unused = self._puzzles.filter(times_used=0)[:enough].count()
        if unused >= enough:
            return None
        return (
            f"{self.bank} is running low, with {self._amount(unused, 'unused ')} left. "
            "Import or generate more, or puzzles will come round again."
        )

    def _shortage(self, held: int, needed: int) -> str:
        puzzles = self.bank.puzzles.order_by()
        kinds = list(puzzles.filter(retired=False).values_list("kind", flat=True).distinct())
        if puzzles.filter(kind=self._kind, retired=True).exists():
            advice = "Bring retired ones back, add more, or choose another bank."
        elif kinds and self._kind not in kinds:
            advice = f"It holds {' and '.join(kinds)} puzzles: give the room a preset of that kind."
        else:
            advice = "Import or generate some, or choose another bank."
        return f"The bank {self.bank} has {self._amount(held)}, and a game needs {needed}. {advice}"

    def _amount(self, count: int, adjective: str = "") -> str:
        return f"{count or 'no'} {adjective}{self._label} puzzle{'' if count == 1 else 's'}"


def _nearest_grade(kind: Kind, wanted: Difficulty) -> Difficulty:
    """Small grids cannot be made very hard. They are served as hard as they come."""
    rank = DIFFICULTIES.index
    return min(REACHABLE[kind], key=lambda grade: abs(rank(grade) - rank(wanted)))
