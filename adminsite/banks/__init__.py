"""Puzzle banks: importing, generating, exporting, and drawing puzzles for a game.

A `Bank` holds graded `Puzzle` rows, and the fixed starter bank is there from the first start.
Importing and generating solve on all cores (`workers`), and add puzzles a few at a time (`stock`),
so that games never wait long for the database. The admin runs them as a `Job` in a process of its
own. A game draws the least used puzzles from a `PuzzlePool`.
"""
