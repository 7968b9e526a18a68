"""Which nodes there are. The database decides that, by their leases, and Redis only hints at it."""

from collections import Counter
from typing import Protocol

from twisted.logger import Logger

from twisted_server.cluster.exchange import Exchange
from twisted_server.service.runtime.runtime import Runtime
from twisted_server.service.runtime.signal import Signal
from twisted_server.service.storage.database import Database, in_background
from twisted_server.service.storage.records import ClusterSurvey

SURVEY_MS = 1000
# A node that is still unheard this many surveys after its lease would have run out is not dead.
SURVEYS_BEFORE_WARNING = 3

log = Logger()


class ClusterStore(Protocol):
    def survey(self, reap: bool) -> ClusterSurvey:
        """With `reap`, first free the rooms of every node whose lease has run out."""


class Membership:
    def __init__(self, runtime: Runtime, database: Database[ClusterStore], exchange: Exchange):
        self._clock = runtime.clock
        self._responsive_s = runtime.lag.responsive_s
        self._lease_s = runtime.limits.lease_s
        self._database = database
        self._exchange = exchange
        self._places: dict[str, str] = {}  # where each node runs
        self._unheard_for = Counter[str]()  # in surveys
        self._database_away_at = self._responsive_s()
        self._survey_at = 0
        self._is_surveying = self._is_stopped = False
        self.nodes = frozenset([exchange.me])
        self.node_left = Signal[[str]]()
        self.surveyed = Signal[[list[str]]]()  # with the rooms that are in use and have no owner

    def stop(self) -> None:
        self._is_stopped = True

    def add(self, node: str) -> None:
        self.nodes |= {node}

    def survey_soon(self) -> None:
        self._survey_at = 0

    def check(self, is_database_up: bool) -> None:
        now = self._clock.steady()
        if not is_database_up:
            self._database_away_at = self._responsive_s()
        elif now >= self._survey_at and not self._is_surveying:
            self._survey_at = now + SURVEY_MS
            in_background(self._survey())

    async def _survey(self) -> None:
        known = self.nodes
        # After an outage every lease has run out, and the others need a moment to renew theirs.
        reap = self._responsive_s() - self._database_away_at >= self._lease_s / 2
        self._is_surveying = True
        try:
            survey = await self._database.run(lambda store: store.survey(reap))
        finally:
            self._is_surveying = False
        if self._is_stopped:
            return
        gone = known - {self._exchange.me, *survey.nodes}
        self.nodes = self.nodes.union(survey.nodes) - gone
        for node in gone:
            self.node_left.emit(node)
        self._report(survey.nodes)
        self.surveyed.emit(survey.orphans)

    def _report(self, places: dict[str, str]) -> None:
        exchange = self._exchange
        for node in self._places.keys() - places.keys():
            log.info("The node at {place} has gone.", place=self._places[node])
        for node in places.keys() - self._places.keys() - {exchange.me}:
            log.info("There is a node at {place}.", place=places[node])
        self._places = places
        unheard = [node for node in places if exchange.is_up and not exchange.hears(node)]
        self._unheard_for = Counter({node: self._unheard_for[node] + 1 for node in unheard})
        for node, surveys in self._unheard_for.items():
            if surveys == int(self._lease_s) + SURVEYS_BEFORE_WARNING:
                log.error(
                    "The node at {place} is not heard. Has it the same REDIS_URL?",
                    place=places[node],
                )
