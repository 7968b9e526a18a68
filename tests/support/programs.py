"""What some tests need from outside Python."""

import os
from contextlib import contextmanager

import pytest

from deploy.cluster.programs import NotInstalled


def missing(advice):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(advice)


@contextmanager
def installed():
    try:
        yield
    except NotInstalled as error:
        missing(str(error))
