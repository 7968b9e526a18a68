"""What is fuzzed. A target is a module that needs no atheris, and has:

- `check(data)`, which raises at a fault;
- `seeds()`, the inputs to start from, and `LONGEST`, the most bytes that an input may grow to;
- optionally `VALUE`, a pattern for the parts that can change without breaking the syntax around
  them, and `AWKWARD`, things to put there.
"""

from importlib import import_module

NAMES = ("lines", "requests", "service", "puzzles", "workbooks", "growth", "frames")


def load(name):
    return import_module(f"{__name__}.{name}")
