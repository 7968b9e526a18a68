"""Serves the browser game, and QR codes of its links.

Every screen is the same page, whose scripts and styles `assets` serves from memory. Nothing here
reads the database, because the game speaks only the public protocol.
"""
