from adminsite.events.admin import schedules, tournaments

__all__ = ["schedules", "tournaments"]
