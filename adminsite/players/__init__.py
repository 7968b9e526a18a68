"""The tables of players, and of their tokens, contacts, invitations and saved games.

Players have no accounts. A device proves who it is with a token, of which only a hash is kept. The
service writes these tables through the adapter, and the admin only reads or deletes them.
"""
