"""Sudokus: their shapes, solvers, grades, generators and file formats. No I/O."""
