from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.audit import Audit
from tests.browser.tab import DESKTOP, LAN_HOST, PATIENCE_MS, Tab
from tests.support.chromium import launched_chromium
from tests.support.programs import installed, missing
from tests.wire.schema import undescribed

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="package")
def chromium():
    """Playwright runs an event loop in this thread, where Django would then refuse queries.

    So it lasts for this package only, and is gone before the worker runs any other test.
    """
    lan_host = f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1"
    with installed(), launched_chromium(lan_host) as browser:
        yield browser


@pytest.fixture(scope="package")
def axe():
    if not AXE.is_file():
        missing("Accessibility tests need axe-core: install Node.js, and run `npm ci`")
    return AXE.read_text()


@pytest.fixture
def audit(axe):
    audit = Audit(axe)
    yield audit
    assert audit.problems == {}


@pytest.fixture
def new_tab(chromium):
    """Opens tabs, each in a profile of its own unless `beside` another.

    None may log an error, or send or hear anything that the protocol's schema does not describe.
    """
    tabs = []

    def open_tab(service, device=DESKTOP, beside=None, **options):
        profile = beside.page.context if beside else chromium.new_context(**device | options)
        tabs.append(Tab(profile.new_page(), service.http))
        return tabs[-1]

    yield open_tab
    errors = [error for tab in tabs for error in tab.errors]
    for tab in tabs:
        tab.page.context.close()
        print("A tab last sent", tab.sent[-8:], "and heard", tab.heard[-12:])  # shown on failure
    assert errors == []
    for tab in tabs:
        assert undescribed("ClientMessage", tab.sent) == []
        assert undescribed("ServerMessage", tab.heard) == []


@pytest.fixture
def second_device(new_tab):
    """Opens a tab in a new profile that knows the same player as `first`."""

    def open_tab(service, first, device=DESKTOP):
        player = first.page.evaluate("localStorage['ninefold.player']")
        kept = {
            "origin": service.http,
            "localStorage": [{"name": "ninefold.player", "value": player}],
        }
        return new_tab(service, device, storage_state={"origins": [kept]})

    return open_tab


@pytest.fixture
def start_game(new_tab):
    """Seats Ada, in a browser, in the room of an outside client, which then starts the game."""

    def start(service, mode="race", device=DESKTOP, **settings):
        host = service.login("Host", room=None)
        ada = new_tab(service, device).join(host.create_room(mode, **settings), "Ada")
        host.do("start")
        ada.wait_for_screen("game")
        return ada, host

    return start
