import pytest

from tests.support.chromium import launched_chromium
from tests.support.programs import installed
from tests.wander.walk import Tally, walk
from tests.wander.world import SHORT_WAITS


@pytest.mark.sqlite_only
def test_a_short_walk_finds_nothing(make_service):
    service, tally = make_service(**SHORT_WAITS).start(), Tally()
    with installed(), launched_chromium() as browser:
        walk(service, browser, seed=1, steps=80, tally=tally)
    print(tally)
