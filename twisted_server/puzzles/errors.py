class InvalidPuzzle(ValueError):
    """The puzzle cannot be played. The text gives the cause, for a person."""
