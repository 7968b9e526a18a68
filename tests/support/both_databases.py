"""Runs the store, protocol and admin tests once on each database."""

from pathlib import Path

import pytest

_ON_BOTH = [Path(__file__).parents[1] / name for name in ("admin", "protocol", "test_hosting.py")]
# The store knows no transport, and keeps all the shared modes alike.
_NOT_REPEATED = {"transport": ["ws"], "mode": ["turns", "freeform"]}


@pytest.fixture
def database():
    return "sqlite"


def pytest_generate_tests(metafunc):
    test = metafunc.definition
    is_chosen = _is_on_both(test) and "database" in metafunc.fixturenames
    if is_chosen and not test.get_closest_marker("sqlite_only"):
        metafunc.parametrize("database", ["sqlite", "postgresql"])


def pytest_collection_modifyitems(items):
    items[:] = [item for item in items if not _is_needless(item)]


def _is_needless(item):
    chosen = item.callspec.params if hasattr(item, "callspec") else {}
    if chosen.get("database") != "postgresql" or not _is_on_both(item):
        return False
    return any(chosen.get(name) in values for name, values in _NOT_REPEATED.items())


def _is_on_both(test):
    return any(map(test.path.is_relative_to, _ON_BOTH))
