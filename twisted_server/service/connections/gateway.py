from collections.abc import Callable

from twisted_server.service.connections.admission import Admission
from twisted_server.service.connections.client import Client
from twisted_server.service.output import Link


class Gateway:
    """Where a transport hands its connections to the service."""

    def __init__(self, admission: Admission, make_client: Callable[[Link], Client]) -> None:
        self._admission = admission
        self._make_client = make_client
        self.admit = admission.admit

    def connect(self, link: Link) -> Client:
        """Call `admit` next, with the client's address if that is known."""
        return self._admission.register(self._make_client(link))
