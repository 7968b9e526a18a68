"""`sudoku-bots sync`: bots contend for a few cells, and check that their copies of the grid agree.

`run` puts some `SyncBot`s in a room of their own, where they move and lock at random. Each shows
the `SyncChecker` its grid at every version that it reaches, and every snapshot from the server. Two
different grids for one version fail the run. With `--chaos`, the bots also break their connections.
"""
