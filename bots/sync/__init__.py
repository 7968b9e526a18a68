"""`sudoku-bots sync`: bots contend for a few cells, and prove that their screens agree."""
