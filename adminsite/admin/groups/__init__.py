"""The pages of a group.

`groups` has the list, the rules and the addresses of the rest, and `hub` is the group's own page.
No notice names a member, since Django may keep a notice in its table of sessions.
"""

from adminsite.admin.groups import groups

__all__ = ["groups"]
