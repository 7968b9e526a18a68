"""Carries out steps on a release, and writes down what each one brings."""

import itertools
import time
from collections import Counter

from tests.releases.steps import Driver
from tests.support.service import wait_for

QUIET_S = 0.25  # well over the time for which the server gathers news
AGENDA_QUIET_S = 1.5  # it looks at its plans once a second
FIRST_SEQ = 1001  # above those of the stored moves


class Transcriber:
    def __init__(self, server, placeholders):
        self.steps = []
        self.placeholders = placeholders
        self.quiet_s = QUIET_S
        self._driver = Driver(server)
        self.peers = self._driver.peers
        self._seqs = itertools.count(FIRST_SEQ)
        self._written = Counter()

    def ask(self, player, type, expect="ok", **fields):
        """Returns the messages that the player heard, by type."""
        return self.ask_together(player, {"type": type, **fields}, expect=expect)

    def ask_together(self, player, *requests, expect="ok"):
        requests = [{"seq": next(self._seqs)} | request for request in requests]
        seq = requests[-1]["seq"]
        heard = self.step({"player": player, "send": requests}, until=(player, "seq", seq))
        answer = heard.get("error") or heard["ack"]
        assert answer.get("result", answer.get("code")) == expect, (player, requests, answer)
        return heard

    def press(self, path, **fields):
        self.step({"press": path, "fields": fields})

    def step(self, action, until=None):
        """`until` names a player, and a field and value of a message that they must have heard."""
        answer = self._driver.perform(action)
        if until:
            player, field, value = until
            wait_for(lambda: any(each.get(field) == value for each in self._unwritten(player)))
        self._await_quiet()
        heard = {player: self._take(player) for player in self.peers}
        step = action | {"heard": {player: heard[player] for player in heard if heard[player]}}
        if answer is not None:
            step["answer"] = answer
        self.steps.append(self.placeholders.put_in(step))
        return {message["type"]: message for message in heard.get(action.get("player"), ())}

    def echo_keep_alive(self, player):
        """Keep-alives come on a timer, so only this one is written down."""
        heard = self.peers[player].heard
        first = wait_for(lambda: next((m for m in heard if m["type"] == "keep_alive"), None))
        self.steps[-1]["heard"].setdefault(player, []).append(self.placeholders.put_in(first))
        self.step({"player": player, "send": [{"type": "keep_alive", "id": first["id"]}]})

    def _unwritten(self, player):
        heard = [each for each in self.peers[player].heard if each["type"] != "keep_alive"]
        return heard[self._written[player] :]

    def _take(self, player):
        messages = self._unwritten(player)
        self._written[player] += len(messages)
        return messages

    def _await_quiet(self):
        before = None
        while before != (count := sum(len(self._unwritten(player)) for player in self.peers)):
            before = count
            time.sleep(self.quiet_s)
