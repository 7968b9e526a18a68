"""Plays a transcript to a server, and fails at the first answer that has changed or gone."""

import time
from collections import Counter

from tests.releases.patterns import Matcher
from tests.releases.steps import Driver

PATIENCE_S = 60

# The server gathers these, or sends them on a timer. So each type has an order of its own, and
# more of them may come than were recorded. All other types must come in their old order.
UNORDERED = {
    *("update_player_score", "player_join", "player_gone", "notes", "cursors", "shadow"),
    *("contacts", "invitation", "agenda", "keep_alive"),
}
# A server that was held up for some seconds gives the time back, and sends these again unasked.
REPEATABLE = {"clock", "snapshot", "turn", "countdown"}


def replay(transcript, server, transport="tcp"):
    driver, matcher = Driver(server, transport), Matcher()
    inboxes = Inboxes(driver.peers, ordered=types_heard(transcript) - UNORDERED)
    for line, step in enumerate(transcript, 1):
        action = {name: step[name] for name in step if name not in ("heard", "answer")}
        where = f"Line {line} of the transcript, {action}"
        answer = driver.perform(matcher.fill(action))
        if "answer" in step:
            differences = matcher.differences(step["answer"], answer)
            assert not differences, f"{where}: {differences}"
        for player, patterns in step["heard"].items():
            for pattern in patterns:
                differences = inboxes.await_match(player, pattern, matcher)
                assert not differences, f"{where}: {player}'s {pattern['type']}: {differences}"


def types_heard(transcript):
    lists = (messages for step in transcript for messages in step["heard"].values())
    return {message["type"] for messages in lists for message in messages}


class Inboxes:
    """What each player has heard. Types that the release did not have are passed over."""

    def __init__(self, peers, ordered):
        self._peers = peers
        self._ordered = ordered
        self._read = Counter()

    def await_match(self, player, pattern, matcher):
        """Returns what differed, which is nothing once a matching message has come."""
        wanted = pattern["type"]
        is_ordered = wanted in self._ordered
        differences = ["it never came"]
        for message in self._unread(player, stream=None if is_ordered else wanted):
            if message["type"] == wanted:
                differences = matcher.differences(pattern, message)
                if not differences:
                    return []
            if is_ordered and message["type"] in self._ordered - REPEATABLE:
                return [*differences, f"the last to come was {message}"]
        return differences

    def _unread(self, player, stream):
        heard = self._peers[player].heard
        deadline = time.monotonic() + PATIENCE_S
        while time.monotonic() < deadline:
            if (position := self._read[player, stream]) < len(heard):
                self._read[player, stream] += 1
                yield heard[position]
            else:
                time.sleep(0.005)
