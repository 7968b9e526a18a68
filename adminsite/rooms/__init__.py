"""Rooms and presets, and the commands by which the host steers the service."""
