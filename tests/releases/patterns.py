"""Compares what today's server says with a transcript.

A transcript has a placeholder wherever a second run cannot give the same value:

    <any>           anything
    <text>          any text, since words for people may be improved
    <about 900>     a duration in milliseconds
    <now +900>      a moment, counted from the present
    <token 1>       a new id or secret, which is then the same wherever this comes again
"""

import re
import time

# Far more than a slow run takes, and far less than the downtime that a set has had.
TOLERANCE_MS = 600_000

_PLACEHOLDER = re.compile(r"<(\w+) ?([-+\d]*)>")


def now_ms():
    return int(time.time() * 1000)


def without_port(value):
    """Links name the server's port, which is another in every run."""
    return re.sub(r"^(http://[^/:]+):\d+", r"\1", value) if isinstance(value, str) else value


class Matcher:
    def __init__(self):
        self._bound = {}

    def fill(self, pattern):
        """A request, with this run's ids and secrets in it."""
        if isinstance(pattern, dict):
            return {name: self.fill(each) for name, each in pattern.items()}
        if isinstance(pattern, list):
            return [self.fill(each) for each in pattern]
        return self._bound.get(pattern, pattern)

    def differences(self, pattern, value):
        """Fields that only `value` has are no difference."""
        bound = self._bound.copy()
        found = list(_compare(pattern, value, bound, "$"))
        if not found:
            self._bound = bound
        return found


def _compare(pattern, value, bound, path):
    if isinstance(pattern, dict) and isinstance(value, dict):
        for name in pattern:
            if name in value:
                yield from _compare(pattern[name], value[name], bound, f"{path}.{name}")
            else:
                yield f"{path}.{name} is gone"
    elif isinstance(pattern, list) and isinstance(value, list) and len(pattern) == len(value):
        for index, pair in enumerate(zip(pattern, value, strict=True)):
            yield from _compare(*pair, bound, f"{path}[{index}]")
    elif not _fits(pattern, without_port(value), bound):
        yield f"{path} was {pattern!r}, and is {value!r}"


def _fits(pattern, value, bound):
    placeholder = _PLACEHOLDER.fullmatch(pattern) if isinstance(pattern, str) else None
    if not placeholder:
        return type(value) is type(pattern) and value == pattern
    kind, number = placeholder.groups()
    if kind == "any":
        return True
    if kind == "text":
        return isinstance(value, str)
    if kind in ("about", "now"):
        expected = int(number) + (now_ms() if kind == "now" else 0)
        return type(value) is int and abs(value - expected) < TOLERANCE_MS
    is_right_type = type(value) is (int if kind.endswith("id") else str)
    return is_right_type and bound.setdefault(pattern, value) == value
