"""What any part of the service may need, and that knows nothing of games.

The `Clock` is the only source of time, so that tests can run the whole service on a fake one. The
`LagMonitor` notices when the reactor is late. `Runtime` holds one of each, with the limits and the
metrics.
"""
