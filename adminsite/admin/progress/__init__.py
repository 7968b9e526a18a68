"""The pages that show how members are getting on: in a running game, and over a term."""

from adminsite.admin.progress import term_pages

__all__ = ["term_pages"]
