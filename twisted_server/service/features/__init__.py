"""What the service does besides moves, one subject to a file.

A feature is a class. It declares the store methods that it needs as a protocol beside it, and its
`register` adds its handlers to the router. A handler is given the `Connection` and the request. It
raises `Refusal`, or else the request is acknowledged when it has finished.

A handler first awaits all that it needs from the database. It then checks and acts without another
pause, so that it happens whole or not at all.
"""
