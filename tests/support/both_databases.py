"""Runs the store, protocol and admin tests once on each database."""

from pathlib import Path

import pytest

_ON_BOTH = [Path(__file__).parents[1] / name for name in ("admin", "protocol", "test_hosting.py")]


@pytest.fixture
def database():
    return "sqlite"


def pytest_generate_tests(metafunc):
    test = metafunc.definition
    is_chosen = any(map(test.path.is_relative_to, _ON_BOTH)) and "database" in metafunc.fixturenames
    if is_chosen and not test.get_closest_marker("sqlite_only"):
        metafunc.parametrize("database", ["sqlite", "postgresql"])


def pytest_collection_modifyitems(items):
    """A transport knows nothing of the database, so one is enough for the second."""
    needless = {"database": "postgresql", "transport": "ws"}.items()
    items[:] = [
        item
        for item in items
        if not (hasattr(item, "callspec") and needless <= item.callspec.params.items())
    ]
