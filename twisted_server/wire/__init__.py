"""The protocol as typed values, shared by the server and the bots. It does no I/O.

`requests` go from a client to the server, and `messages` come back. `codec` turns both into JSON
and back, and `replica` is a client's copy of its room. These classes are the protocol's one source:
`make generate` writes the JSON Schema and the browser's types from them. None of them is stored.
"""
