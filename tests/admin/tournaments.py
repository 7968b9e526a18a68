"""Planning a tournament through the admin, and playing its rounds."""

from twisted_server.puzzles.puzzle import Puzzle
from twisted_server.puzzles.solver import solve


def start_round(planning, tournament, number):
    round = tournament.rounds.all()[number - 1]
    return planning.post(f"events/tournament/{tournament.pk}/round/{round.pk}/")


def solve_it(planning, link, after_s=1):
    planning.wait(after_s)
    (sudoku,) = link.last("start_game")["sudokus"]
    for cell, value in enumerate(solve(Puzzle.with_boxes("4x4", sudoku["givens"]))):
        if not sudoku["givens"][cell]:
            link.send("change_cell", cell=cell, value=value)


def play_round(planning, *in_order):
    for _ in range(200):
        if in_order[0].last("room")["state"] == "running":
            break
        planning.wait(0.25)
    for link in in_order:
        solve_it(planning, link)
    while in_order[0].last("room")["state"] == "running":
        planning.wait(0.5)
    planning.wait(1.5)


def table(link):
    standings = link.last("agenda")["tournament"]["standings"]
    return [(each["rank"], each["name"], each["points"]) for each in standings]
