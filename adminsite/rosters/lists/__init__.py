"""Class lists as schools export them.

`tables` turns a file into rows of cells. `layout` guesses where the names begin and which columns
hold them, from the `headings` or else from the cells. The host may correct that guess. `entries`
then gives each line's name, or why it has none.
"""
