"""The pages about banks, single puzzles, and the imports and generations that fill a bank.

An import or a generation is only started here. It runs in another process, and its report page
follows its row.
"""

from adminsite.admin.banks import banks, jobs, puzzles

__all__ = ["banks", "jobs", "puzzles"]
