import pytest

from tests.other_browsers import drivers
from tests.other_browsers.window import Window
from tests.support.programs import installed


@pytest.fixture(params=["webkit", "firefox"])
def window(request, own_service, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    with installed(), getattr(drivers, request.param)() as browser:
        window = Window(browser, own_service.http)
        yield window
        assert window.errors == []
