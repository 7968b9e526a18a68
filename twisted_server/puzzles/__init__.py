"""Sudokus: their shapes, solvers, grades, generators and file formats. No I/O.

A `Puzzle` is clues and regions, and `geometry` derives its houses from the regions. There are two
solvers on one representation, `exact_cover`. `solver` searches, and proves a solution unique.
`steps` applies the `techniques` as a person would, easiest first, which gives `hints` and the
bots' order of play. `grader` rates a puzzle by the techniques that it needs, and `generator`
removes clues from a full grid until the grade is right. `formats` reads and writes files.
"""
