"""What some tests need from outside Python."""

import os

import pytest


def missing(advice):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(advice)
