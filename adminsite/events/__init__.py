"""Planned games: schedules and tournaments."""
