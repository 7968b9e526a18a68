"""Puts the placeholders of `patterns` in the place of what differs from run to run."""

from collections import Counter

from tests.releases.patterns import now_ms, without_port

# Fields whose values the server makes up, and the kind of thing that each holds.
MADE_UP = {
    **dict.fromkeys(("player_id", "master_id", "winner_id"), "player_id"),
    **dict.fromkeys(("code", "room"), "room"),
    **dict.fromkeys(("url", "link"), "link"),
    **{name: name for name in ("token", "match_id", "save_id", "invitation_id", "id")},
}


class Placeholders:
    """Whatever the server told before it was killed stays as it is, and so must come back."""

    def __init__(self, told_before):
        self.durations_are_stored = True  # until play goes on, and makes new ones
        self._killed_at = now_ms()
        self._told = {(MADE_UP.get(name, name), value) for name, value in _leaves(told_before)}
        self._names = {}
        self._counts = Counter()

    def put_in(self, value, name=None, parent=None):
        if name == "ping_ms":
            return "<any>"
        if isinstance(value, dict):
            return {key: self.put_in(each, key, value) for key, each in value.items()}
        if name == "points" and isinstance(value, list):
            return [[self.put_in(ms, "time_ms", parent), cells] for ms, cells in value]
        if isinstance(value, list):
            return [self.put_in(each) for each in value]
        value = without_port(value)
        if name is None or value is None:
            return value
        if name == "message" or (name == "text" and "technique" in parent):
            return "<text>"
        if name == "name" and parent.get("bot"):
            return "<text>"
        if name == "locked_until" and (name, value) in self._told:
            return "<any>"  # of a paused game: it is shown only until that moment has passed
        if name in MADE_UP and parent.get("type") != "error":
            return self._name(MADE_UP[name], value)
        if name == "server_time" or name.endswith(("_at", "_until")):
            is_stored = value < self._killed_at or (name, value) in self._told
            return value if is_stored else f"<now {value - now_ms():+}>"
        if name.endswith("_ms"):
            stands_still = self.durations_are_stored and parent.get("paused", True)
            return value if stands_still and (name, value) in self._told else f"<about {value}>"
        return value

    def _name(self, kind, value):
        if (kind, value) in self._told or (kind, value) == ("room", "main"):
            return value
        if (kind, value) not in self._names:
            self._counts[kind] += 1
            self._names[kind, value] = f"<{kind} {self._counts[kind]}>"
        return self._names[kind, value]


def _leaves(value, name=None):
    if isinstance(value, dict):
        for key, each in value.items():
            yield from _leaves(each, key)
    elif isinstance(value, list):
        for each in value:
            yield from _leaves(each, name)
    else:
        yield name, without_port(value)
