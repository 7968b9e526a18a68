"""The transports: thin adapters between sockets and the service."""
