"""A client for Ninefold's protocol, and the bots that are built on it."""

from bots.client import Client, Disconnected, Refused
from twisted_server.wire import messages, requests

__all__ = ["Client", "Disconnected", "Refused", "messages", "requests"]
