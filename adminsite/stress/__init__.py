"""Stress tests that a host starts from the admin.

A `StressTest` row holds the host's choices. A process of its own runs `sudoku-bots load` against
this server only (`target`), copies the progress and the report into the row (`running`), and then
deletes the rooms, matches and players that the test has made (`clearing`).
"""
