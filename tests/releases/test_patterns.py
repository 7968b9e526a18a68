"""A replay proves nothing unless its comparison can tell a change from an addition."""

import pytest

from tests.releases.patterns import Matcher, now_ms

HOUR_MS = 3_600_000


@pytest.mark.parametrize(
    ("pattern", "same", "changed"),
    [
        ({"seat": None}, {"seat": None, "team": 1}, {}),
        ([{"cell": 1}], [{"cell": 1, "colour": 2}], [{"cell": 1}, {"cell": 2}]),
        (1, 1, True),
        ("<text>", "Wait.", None),
        ("<about 86400000>", 86_395_000, 86_400),
        ("<match_id 1>", 7, "7"),
        ("http://localhost/i/abc", "http://localhost:8000/i/abc", "http://localhost:8000/j/abc"),
    ],
)
def test_only_a_change_is_a_difference(pattern, same, changed):
    assert not Matcher().differences(pattern, same)
    assert Matcher().differences(pattern, changed)


def test_a_moment_is_counted_from_the_present():
    assert not Matcher().differences(f"<now +{HOUR_MS}>", now_ms() + HOUR_MS)
    assert Matcher().differences(f"<now +{HOUR_MS}>", now_ms())


def test_a_new_secret_stays_the_same_once_a_message_has_matched():
    matcher = Matcher()
    assert matcher.differences(["<token 1>", 1], ["other", 2])
    assert not matcher.differences(["<token 1>", 1], ["abc", 1])
    assert matcher.differences("<token 1>", "other")
    assert matcher.fill({"token": "<token 1>"}) == {"token": "abc"}
