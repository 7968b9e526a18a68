"""Rooms and presets, and the commands by which the host steers the service.

A `Room` row holds only what the host has decided. What happens in the room is in the journal, from
which `loading` rebuilds its state. To act on a live room, `service_commands` writes a `Command`
row. The service polls for those, and writes the outcome into the same row.
"""
