"""The ways in which a person finds the next step, one family to a module.

A technique is a function from a `Board` to a `Finding` for every instance of its pattern. It must
not favour a digit or a direction in *what* it finds, so that relabelling or turning a puzzle keeps
its grade. `registry` lists the techniques, easiest first, for the grader, the hints and the bots.
"""
