#!/usr/bin/env python
"""The same as `sudoku-manage`."""

from adminsite.cli import main

if __name__ == "__main__":
    main()
