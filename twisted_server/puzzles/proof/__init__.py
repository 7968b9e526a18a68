"""The solutions of a puzzle that has rules, from the SAT solver CaDiCaL.

`settling` first takes every forced step, which makes the formula small or needless. `encoding`
turns each kind of constraint into `clauses`, with `arithmetic` for sums. `sat` runs the solver.
"""
