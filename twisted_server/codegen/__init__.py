"""Writes the files that repeat what the Python source says, so that they cannot drift from it.

The msgspec classes in `wire` are the one source of the protocol. `schema` turns them into JSON
Schema, and `typescript` turns that schema into the browser's types. `files` lists what is written
where. The results are committed, because nothing is built when the server is installed.
`python -m twisted_server.codegen` writes them, and with `--check` it fails if one is stale.
"""
