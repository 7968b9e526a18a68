"""Moving an installation from SQLite into PostgreSQL."""


class MoveError(Exception):
    """The text is one line that says why."""
