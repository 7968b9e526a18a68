"""The game server: puzzles, rules, wire protocol and network service."""
