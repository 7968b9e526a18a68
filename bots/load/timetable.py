from bisect import bisect_left
from random import Random


class Timetable:
    """When each move is due, in seconds from the start, whatever became of the earlier ones.

    Each player keeps an even pace from a random moment of their own.
    """

    def __init__(self, players: int, rate: float, rng: Random) -> None:
        self._period = 1 / rate
        self._turns = sorted((rng.random() * self._period, player) for player in range(players))

    def move(self, number: int) -> tuple[float, int]:
        """When it is due, and whose it is."""
        lap, place = divmod(number, len(self._turns))
        offset, player = self._turns[place]
        return lap * self._period + offset, player

    def count_before(self, seconds: float) -> int:
        laps, rest = divmod(seconds, self._period)
        return int(laps) * len(self._turns) + bisect_left(self._turns, (rest, 0))
