"""Making groups, and filling and changing their lists of members.

`lists` reads the names from a class list, and knows no database. `importing` compares them with a
group and adds the new ones. `members`, `teams` and `merging` make the host's later changes, and
each tells the service in the transaction that makes them.
"""
