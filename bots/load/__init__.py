"""`sudoku-bots load`: many light players that move on a timetable, in several processes.

`run` divides the seats among `worker` processes, and leads them through three stages with the
commands in `ipc`: open the rooms, fill them, play. Each worker has a `PlayerPool`, which sends each
move when the `Timetable` says, whether or not earlier ones were answered, and counts the outcomes
in a `Tally`. `report` turns the sum of the tallies into figures and a verdict.
"""
