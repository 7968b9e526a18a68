"""The pages about schedules and tournaments.

Their forms refuse a plan that could not be played: one whose time does not exist, whose room is
booked, or whose bank has too few puzzles. `watching` tells of one that breaks later.
"""

from adminsite.admin.events import schedules, tournaments

__all__ = ["schedules", "tournaments"]
