"""Serves the browser game, and QR codes of its links.

Every screen is the same page, whose scripts and styles `assets` serves from memory.
`bundle/` is built from `twisted_server/webclient`. Nothing here reads the database, because the
game speaks only the public protocol.
"""
