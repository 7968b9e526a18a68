"""Installed as `twisted/plugins/ninefold_plugin.py`, where twistd finds it."""

from twisted.application.service import ServiceMaker

sudoku = ServiceMaker(
    "Ninefold", "twisted_server.tap", "A multiplayer sudoku server, with its admin.", "sudoku"
)
