"""Runs a release's own `sudoku-bots sync` against today's server."""

import subprocess
import tempfile
from pathlib import Path

from tests.support.service import Service, clean_environment

MODES = ("race", "coop", "turns", "freeform")  # `sync` has no solo mode


def failed_modes(release, seconds):
    with tempfile.TemporaryDirectory() as scratch, Service(Path(scratch, "data")) as server:
        failed = []
        for mode in MODES:
            print(f"{mode}:", flush=True)
            command = [
                *(release.bin / "sudoku-bots", "sync", "--mode", mode, "--chaos", "--count", "8"),
                *("--seconds", str(seconds), "--url", server.url("tcp"), "--url", server.url("ws")),
            ]
            if subprocess.run(command, cwd=scratch, env=clean_environment()).returncode:
                failed.append(mode)
        return failed
