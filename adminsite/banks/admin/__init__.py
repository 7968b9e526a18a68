from adminsite.banks.admin import banks, jobs, puzzles

__all__ = ["banks", "jobs", "puzzles"]
