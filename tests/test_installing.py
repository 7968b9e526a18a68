"""The distribution works from a wheel, away from this folder."""

import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from tests.support.service import Service
from tests.test_hosting import host_a_race

PROJECT = Path(__file__).parents[1]


def test_a_wheel_hosts_a_race(tmp_path):
    def run(*command):
        return subprocess.run(command, check=True, capture_output=True, text=True, cwd=tmp_path)

    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        check=True,
        cwd=PROJECT,
    )
    venv.create(tmp_path / "venv", symlinks=True)
    python = tmp_path / "venv/bin/python"
    pip = [sys.executable, "-m", "pip", "--python", python]
    run(*pip, "install", "--no-deps", "--no-index", *tmp_path.glob("*.whl"))
    # Borrow this environment's dependencies, so that the test needs no network.
    (site_packages,) = tmp_path.glob("venv/lib/*/site-packages")
    (site_packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    assert str(site_packages) in run(python, "-c", "import bots; print(bots.__file__)").stdout

    service = Service(tmp_path / "data", bin=python.parent)
    try:
        host_a_race(service.start(["ninefold"]))
    finally:
        service.finish()
