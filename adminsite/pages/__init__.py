"""Serves the browser game. The game itself speaks only the public protocol."""
