"""The rules of contacts and invitations. They work on a `Book`, and do no I/O of their own."""
