"""The ways in which a person finds the next step, one family to a module. `ladder` orders them.

A technique is a function from a `Board` to everything of its sort that the board shows. It must
not favour a digit or a direction in *what* it finds: grades then survive any disguise.
"""
