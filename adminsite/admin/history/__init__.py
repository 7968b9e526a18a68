"""The pages about ended matches: the list with its filters, one match, and corrections.

The table can be very large, so the list sorts and filters only in ways that an index serves.
"""

from adminsite.admin.history import matches

__all__ = ["matches"]
