"""The rules of contacts and invitations. They do no I/O of their own.

Each rule is a function that is given a `SocialStore`, which stands for one database transaction.
It reads and writes through that, and returns the `SocialChanges` to tell players of afterwards.
"""
