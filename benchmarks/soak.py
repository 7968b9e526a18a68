"""Run `sudoku-bots sync --chaos` against the real service for long, and watch its memory."""

import sys
import tempfile
import time
from argparse import ArgumentParser
from pathlib import Path

import psutil

from tests.support.service import Service

parser = ArgumentParser(description=__doc__)
parser.add_argument("--minutes", type=int, default=10)
options = parser.parse_args()

with tempfile.TemporaryDirectory() as folder, Service(Path(folder) / "data") as service:
    arguments = ["sync", "--count", 16, "--seconds", options.minutes * 60, "--chaos", "--json"]
    arguments += ["--url", service.url("tcp"), "--url", service.url("ws")]
    runs = {
        mode: service.spawn("sudoku-bots", *arguments, "--mode", mode)
        for mode in ("coop", "turns", "freeform")
    }
    for minute in range(1, options.minutes + 1):
        time.sleep(60)
        resident = psutil.Process(service.process.pid).memory_info().rss
        print(f"minute {minute}: the server holds {resident / 2**20:.1f} MiB", flush=True)
    for mode, run in runs.items():
        said, complaints = run.communicate()
        print(mode, said.splitlines()[-1] if run.returncode == 0 else said + complaints)
sys.exit(any(run.returncode for run in runs.values()))
