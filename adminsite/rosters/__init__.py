"""Making groups, and filling and changing their lists of members.

`lists` reads the names from a class list, and knows no database. `importing` compares them with a
group and adds the new ones. `members`, `signing_in`, `teams` and `merging` make the host's later
changes, and tell the service in the same transaction.
"""
