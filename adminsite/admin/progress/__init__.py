"""The pages that show how members are getting on: in a running game, and over a term."""

from adminsite.admin.progress import live_page, term_pages

__all__ = ["live_page", "term_pages"]
