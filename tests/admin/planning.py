"""The service on a fake clock, with the real store and the real admin beside it."""

import math
import re
from datetime import UTC, datetime
from types import SimpleNamespace

from django.utils import timezone

from adminsite.adapter.django_store import DjangoStore
from tests.service.rig import Rig


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


class Planning(Rig):
    def __init__(self, monkeypatch, client, now):
        super().__init__(DjangoStore(), utc(now).timestamp())
        self.client = client
        monkeypatch.setattr(timezone, "now", self._now)
        # A jump stands for quiet time, in which the service would have been running.
        monkeypatch.setattr("twisted_server.service.runtime.lag.STALL_MS", math.inf)
        # While the admin waits for the service, time must pass.
        monkeypatch.setattr(
            "adminsite.rooms.service_commands.time", SimpleNamespace(sleep=self.wait)
        )
        self.client.force_login(self.client.user)
        self.wait(4)

    def _now(self):
        return datetime.fromtimestamp(self.clock.seconds(), UTC)

    def jump_to(self, moment, then_s=3):
        """Skip the quiet time in one step."""
        self.clock.advance(utc(moment).timestamp() - self.clock.seconds())
        self.wait(then_s)

    def restart_at(self, moment=None, then_s=5):
        self.store = DjangoStore()
        self.boot(utc(moment).timestamp() if moment else self.clock.seconds() + 1)
        self.wait(then_s)

    def post(self, path, **fields):
        """The page that follows, as its notices and its errors by field."""
        self.client.force_login(self.client.user)  # a login does not outlast the jumps
        self.page = self.client.post(f"/admin/{path}", fields, follow=True)
        assert self.page.status_code == 200
        return " ".join(
            re.findall(r'class="(?:success|error|errorlist[^"]*)"[^>]*>(.*?)</li>', self.page.text)
        )
