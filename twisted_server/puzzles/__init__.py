"""Sudokus: their shapes, rules, solvers, grades, generators and file formats. No I/O.

A `Puzzle` is clues, regions and any further `rules`, each of which states itself as `constraints`.
A `layout` derives the houses, peers and conditions from those, and a `board` is one moment of a
solve, held as an `exact_cover`. `solver` proves a solution unique: by `search`, or with rules by
`proof`. `steps` applies the `techniques` as a person would, easiest first, which gives `hints` and
the bots' order of play. `grader` rates a puzzle by the techniques that it needs, and `generator`
makes one to a grade, with `setting` for the named `variants`. `formats` reads and writes files, and
`drawing` makes pictures.
"""
