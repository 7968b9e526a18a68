"""Digits typed as text: a whole puzzle on `one_line`, or `rows` that `grid_runs` gathers."""
