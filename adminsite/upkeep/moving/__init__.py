"""Moving an installation from SQLite into PostgreSQL.

`source` copies the SQLite file and migrates the copy. `move` then writes every table in one
transaction, and commits only if reading them back gives the same digests. It refuses a database in
which `usage` finds somebody's data.
"""


class MoveError(Exception):
    """The text is one line that says why."""
