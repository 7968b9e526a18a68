"""The pages about rooms, presets and the log of commands.

A room's page is also the host's control panel: `live` rebuilds the room's state from the journal,
and `buttons` turns each button into a command for the service.
"""

from adminsite.admin.rooms import log, presets, rooms

__all__ = ["log", "presets", "rooms"]
