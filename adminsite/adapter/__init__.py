"""The service's store, implemented on the Django apps.

The service knows no Django. It is handed a `DjangoStore` for SQLite, or a `PostgresStore`, which
adds the leases by which nodes share the rooms, and it calls that on its one database thread. A
commit writes rows of several apps in one transaction, which is why this package lies above them
all. The other modules each read or write one subject for those two classes.
"""
