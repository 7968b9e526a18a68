"""Logins, live rooms and the journal: the rules put to work on a clock and a store."""
