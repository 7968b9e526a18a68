"""Alternating inference chains: if this mark is true, that one is false, so a third is true...

A link joins the only two candidates of a cell, or of a digit in a house: one of them is true.
A mark is false if a chain of links leads from it to a mark that conflicts with it.
"""

from collections.abc import Iterator

from twisted_server.puzzles.bits import mask_of, members
from twisted_server.puzzles.board import Board
from twisted_server.puzzles.techniques.technique import Finding


def single_digit_chains(board: Board, most_links: int) -> Iterator[Finding]:
    size = board.layout.size
    ones = mask_of(range(0, size**3, size))
    conflicts = {
        candidate: board.layout.conflicts[candidate] & ones << candidate % size
        for candidate in board.candidates
    }
    return _shortest_chains(board, _links_in_houses(board), conflicts, most_links)


def alternating_chains(board: Board, most_links: int) -> Iterator[Finding]:
    conflicts = {candidate: board.conflicts[candidate] for candidate in board.candidates}
    links = _links_in_houses(board) | _links_in_cells(board)
    return _shortest_chains(board, links, conflicts, most_links)


def _links_in_houses(board: Board) -> set[tuple[int, ...]]:
    return {
        tuple(board.layout.candidate_of(cell, digit) for cell in members(places & house))
        for digit, places in board.places.items()
        for house in board.layout.houses
        if (places & house).bit_count() == 2
    }


def _links_in_cells(board: Board) -> set[tuple[int, ...]]:
    return {
        tuple(board.layout.candidate_of(cell, digit) for digit in members(board.marks[cell]))
        for cell in members(board.two_mark_cells)
    }


def _shortest_chains(
    board: Board, links: set[tuple[int, ...]], conflicts: dict[int, int], most_links: int
) -> Iterator[Finding]:
    # For each candidate, those that it makes true, each with the false one that links them.
    implies: dict[int, dict[int, int]] = {candidate: {} for candidate in conflicts}
    possible = mask_of(conflicts)
    for link in sorted(links):
        for false, true in (link, link[::-1]):
            for candidate in members(conflicts[false] & possible & ~(1 << true)):
                implies[candidate][true] = false

    # For each number of links, what each candidate makes true within that many.
    reach = [{candidate: 1 << candidate for candidate in conflicts}]
    for length in range(1, most_links + 1):
        shorter, longer = reach[-1], {}
        for candidate, reached in shorter.items():
            for true in implies[candidate]:
                reached |= shorter[true]
            longer[candidate] = reached
        refuted = [start for start, reached in longer.items() if reached & conflicts[start]]
        for start in refuted:
            chain = [start]
            for onward in reversed(reach):
                options = implies[chain[-1]]
                true = next(true for true in options if onward[true] & conflicts[start])
                chain += (options[true], true)
            yield Finding.refuting([board.layout.mark_of(each) for each in chain], length)
        if refuted or longer == shorter:
            return
        reach.append(longer)
