"""How the members of a group are getting on, live and over a term.

Nothing is stored. `games` reads a group's standings, `figures` adds them up, `term` sorts them into
weeks, and `concerns` says who is slipping. `lesson` reads a running game from its room's state.
"""
