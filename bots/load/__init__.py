"""`sudoku-bots load`: many light players that move on a timetable, in several processes."""
