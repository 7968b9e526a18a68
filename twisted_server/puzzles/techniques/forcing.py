"""Forcing chains: suppose a mark, and follow every single that results, to a contradiction."""

from collections.abc import Iterator

from twisted_server.puzzles.bits import mask_of, members
from twisted_server.puzzles.board import Board
from twisted_server.puzzles.techniques.technique import Finding


def forcing_chains(board: Board) -> Iterator[Finding]:
    """The suppositions that fail after the fewest waves of singles."""
    cover = board.layout.cover
    survey, left_by, candidate_at = cover.survey, cover.left_by, cover.candidate_at
    trials = [([start], board.state & left_by[start]) for start in board.candidates]
    waves = 0
    while trials:
        waves += 1
        surveyed = [(placed, state, *survey(state)) for placed, state in trials]
        failed = [(placed, unmet) for placed, _, unmet, _ in surveyed if unmet]
        for placed, unmet in failed:
            chain = _to_blame(board, placed, cover.need_owning(unmet))
            yield Finding.refuting([board.layout.mark_of(each) for each in chain], waves)
        if failed:
            return
        trials = []
        for placed, state, _, singles in surveyed:
            if singles:
                forced = state & cover.fields(singles)
                while forced:
                    candidate = candidate_at[forced.bit_length() - 1]
                    placed.append(candidate)
                    state &= left_by[candidate]
                    forced &= state
                trials.append((placed, state))


def _to_blame(board: Board, placed: list[int], unmet_need: list[int]) -> list[int]:
    """The supposition and those later placements that led to the contradiction, in order."""
    cover, rivals = board.layout.cover, board.layout.rivals
    states = [board.state]
    for candidate in placed:
        states.append(states[-1] & cover.left_by[candidate])
    unexplained = mask_of(unmet_need)  # candidates whose loss the chain relies on
    chain = []
    for candidate, before in zip(placed[:0:-1], states[-2:0:-1], strict=True):
        if any(before & cover.bits_of[lost] for lost in members(unexplained & rivals[candidate])):
            chain.append(candidate)
            _, singles = cover.survey(before)
            only_choice = cover.fields(singles) & cover.bits_of[candidate]
            unexplained |= mask_of(cover.need_owning(only_choice))
    return [placed[0], *reversed(chain)]
