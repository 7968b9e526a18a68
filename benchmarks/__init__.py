"""Measurements of speed and size. Each is run with `python -m`; the docs give their figures."""
