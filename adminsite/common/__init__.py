"""Parts that several apps need, and that know nothing about any of them.

They run work in a background process, lock across processes, stream downloads and spreadsheets,
convert times, see which tables were written, word the page for a bad request, and give the
management commands their base class. Two are middleware: `outages` answers while the database is
away, and `storable` refuses text that it could not store.
"""
