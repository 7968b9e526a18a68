"""The tables of the journal, and of the service's own bookkeeping.

A room's state is its `Checkpoint` and the `JournalEntry` rows after it. `Heartbeat` on SQLite, and
`Node` and `Lease` on PostgreSQL, say which service is running and which rooms it owns. This app
holds only the models: the adapter writes them, and the other apps read them.
"""
