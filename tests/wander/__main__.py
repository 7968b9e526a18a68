"""Take random steps in real browsers, and check after each that nothing is lost or misleading."""

import shutil
import sys
import time
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.chromium import launched_chromium
from tests.support.service import Service
from tests.wander.walk import Finding, Tally, walk
from tests.wander.world import SHORT_WAITS

parser = ArgumentParser(prog="python -m tests.wander", description=__doc__)
parser.add_argument("--seed", type=int, default=1, help="the first seed [1]")
parser.add_argument("--seeds", type=int, default=1, help="how many walks to take [1]")
parser.add_argument("--steps", type=int, default=250, help="in each walk [250]")
parser.add_argument("--verbose", action="store_true", help="print each step as it is taken")
options = parser.parse_args()


def say(line):
    if options.verbose:
        print(line, flush=True)


tally, failed = Tally(), []
with TemporaryDirectory() as scratch, launched_chromium() as browser:
    with Service(Path(scratch, "prepared")) as prepared:
        pass  # migrating takes seconds, so each walk gets a copy of this folder
    for seed in range(options.seed, options.seed + options.seeds):
        began = time.monotonic()
        folder = shutil.copytree(prepared.folder, Path(scratch, f"seed-{seed}"))
        service = Service(folder, **SHORT_WAITS).start()
        try:
            walk(service, browser, seed, options.steps, tally, say)
            print(f"Seed {seed}: nothing found, in {time.monotonic() - began:.0f} s", flush=True)
        except Finding as finding:
            failed.append(seed)
            print(finding, flush=True)
        finally:
            service.stop()

print(tally)
print(f"{tally.actions.total()} steps. Seeds that found something: {failed or 'none'}")
sys.exit(bool(failed))
