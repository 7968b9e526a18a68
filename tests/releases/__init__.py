"""Holds today's code to what earlier releases stored and said.

Each folder here is a set: it is named for a release's commit, was made by that release's own
programs, and is never edited. `python -m tests.releases record CHECKOUT` makes one.
"""
