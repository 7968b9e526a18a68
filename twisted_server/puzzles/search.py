"""Backtracking search for the ways to complete a grid, within a budget."""

from collections.abc import Iterator
from random import Random

from twisted_server.puzzles.exact_cover import ExactCover


class OutOfBudget(Exception):
    """The search made all the guesses that it was allowed."""


class Search:
    """Places every forced candidate, and guesses when none is left. One budget spans all calls."""

    def __init__(self, cover: ExactCover, guesses: int, rng: Random | None = None) -> None:
        self.cover = cover
        self.guesses_left = guesses
        self._rng = rng
        self._failures: dict[int, int] = {}  # by a constraint's flag, how often it was left unmet
        self._failed = 0  # the flags of those constraints

    def completions(self, state: int) -> Iterator[list[int]]:
        """Each set of candidates that meets all the open constraints of the state."""
        cover = self.cover
        unmet_and_singles, after_placing, candidate_at = (
            cover.unmet_and_singles,
            cover.after_placing,
            cover.candidate_at,
        )
        placed: list[int] = []
        untried = [(state, 0)]
        while untried:
            state, depth = untried.pop()
            del placed[depth:]
            while state:
                unmet, singles = unmet_and_singles(state)
                if unmet:
                    self._count_failures(unmet)
                    break
                if singles:
                    forced = state & cover.fields(singles)
                    while forced:
                        candidate = candidate_at[forced.bit_length() - 1]
                        placed.append(candidate)
                        state &= after_placing[candidate]
                        forced &= state
                else:
                    candidate = self._guess(state)
                    untried.append((cover.without(state, candidate), len(placed)))
                    placed.append(candidate)
                    state &= after_placing[candidate]
            else:
                yield placed.copy()

    def _count_failures(self, unmet: int) -> None:
        self._failed |= unmet
        while unmet:
            flag = unmet.bit_length() - 1
            self._failures[flag] = self._failures.get(flag, 0) + 1
            unmet ^= 1 << flag

    def _guess(self, state: int) -> int:
        if self.guesses_left <= 0:
            raise OutOfBudget
        self.guesses_left -= 1
        flag = self._most_failed(self.cover.most_constrained(state))
        choices = state & self.cover.fields(1 << flag)
        if self._rng:
            return self._rng.choice(self.cover.candidates_in(choices))
        return self.cover.candidate_at[choices.bit_length() - 1]

    def _most_failed(self, flags: int) -> int:
        """Guessing where earlier guesses failed finds a dead end soonest, which 16x16 needs."""
        best, most = flags.bit_length() - 1, 0
        flags &= self._failed
        while flags:
            flag = flags.bit_length() - 1
            if self._failures[flag] > most:
                best, most = flag, self._failures[flag]
            flags ^= 1 << flag
        return best
