"""Setting a variant: a full grid with its marks, and then the clues that bring it to a grade.

`marks` says for each named variant how its marks are laid out, with `cages` and `lines` for the
shapes. Those and the `clues` have a `symmetry`, as a person's do. `filling` finds the digits.
"""
