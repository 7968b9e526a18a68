"""Ends each pending invitation when its time is up, and tells both sides."""

from twisted.internet.defer import Deferred
from twisted.logger import Logger

from twisted_server.service.features.social_feed import SocialFeed, SocialTransactions
from twisted_server.service.runtime.clock import Alarm, Clock
from twisted_server.service.storage.database import Database
from twisted_server.service.storage.errors import StoreUnavailable
from twisted_server.social import invitations
from twisted_server.social.store import SocialChanges, SocialStore

RETRY_MS = 1000

log = Logger()


class InvitationExpiry:
    def __init__(
        self, clock: Clock, database: Database[SocialTransactions], feed: SocialFeed
    ) -> None:
        self._clock = clock
        self._database = database
        self._feed = feed
        self._alarm = Alarm(clock, lambda: Deferred.fromCoroutine(self._expire()))
        self._running = False

    def start(self) -> None:
        self._running = True
        self.check_now()

    def stop(self) -> None:
        self._running = False
        self._alarm.set(None)

    def check_now(self) -> None:
        self.check_by(self._clock.now())

    def check_by(self, when: int) -> None:
        if self._running and (self._alarm.when is None or when < self._alarm.when):
            self._alarm.set(when)

    async def _expire(self) -> None:
        def expire(social: SocialStore) -> tuple[SocialChanges, int | None]:
            return invitations.expire(social, self._clock.now()), social.next_expiry()

        try:
            changes, next_expiry = await self._database.run(lambda s: s.with_social(expire))
        except Exception as error:
            if not isinstance(error, StoreUnavailable):
                log.failure("Could not expire invitations")
            self.check_by(self._clock.now() + RETRY_MS)
            return
        self._feed.publish(changes)
        if next_expiry is not None:
            self.check_by(next_expiry)
