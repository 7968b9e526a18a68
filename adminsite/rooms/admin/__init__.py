from adminsite.rooms.admin import log, presets, rooms

__all__ = ["log", "presets", "rooms"]
