"""Runs the store, protocol and admin tests once on each database."""

from pathlib import Path

import pytest

_ON_BOTH = [Path(__file__).parents[1] / name for name in ("admin", "protocol", "test_hosting.py")]


@pytest.fixture
def database():
    return "sqlite"


def pytest_generate_tests(metafunc):
    test = metafunc.definition
    is_chosen = _is_on_both(test) and "database" in metafunc.fixturenames
    if is_chosen and not test.get_closest_marker("sqlite_only"):
        metafunc.parametrize("database", ["sqlite", "postgresql"])


def _is_on_both(test):
    return any(map(test.path.is_relative_to, _ON_BOTH))
