"""Tells a database that is away for all from one that this node alone cannot reach.

In the first case every game waits, and so players are best off where they are. In the second, other
nodes take this one's rooms and play on, so its players must go to them.
"""

from collections import Counter

from twisted.logger import Logger

from twisted_server.cluster import notes
from twisted_server.cluster.exchange import EVERYONE, Exchange
from twisted_server.service.connections.admission import Admission
from twisted_server.service.storage.journal import HEARTBEAT_MS, Journal
from twisted_server.translation import gettext as _

# They come a second apart. One may be from before an outage, and after it nodes return one by one.
NOTES_FOR_CERTAINTY = 4

log = Logger()


class Isolation:
    def __init__(self, journal: Journal, admission: Admission, exchange: Exchange) -> None:
        self._journal = journal
        self._admission = admission
        self._exchange = exchange
        self._told_of = journal.committed_at
        self._notes = Counter[str]()  # from each node, since this one last sent its own
        self._is_isolated = False
        journal.came_back.connect(self._end)

    def note_commit_by(self, node: str) -> None:
        self._notes[node] += 1

    def check(self) -> None:
        journal = self._journal
        if journal.committed_at - self._told_of >= HEARTBEAT_MS:
            self._told_of = journal.committed_at
            self._notes.clear()
            self._exchange.send(EVERYONE, notes.Committed())
        others_commit = max(self._notes.values(), default=0) >= NOTES_FOR_CERTAINTY
        if others_commit and not (journal.available or self._is_isolated):
            self._is_isolated = True
            log.error("Other nodes still reach the database, so players are sent to them.")
            cause = _("This node has lost its database. Connect again, to play on at another.")
            self._admission.send_away(cause)

    def _end(self, lost_ms: int) -> None:
        self._is_isolated = False
        self._notes.clear()
        self._admission.stop_sending_away()
