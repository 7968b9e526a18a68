"""`kill -9` the real service at random moments under load, and look for a lost move."""

import random
import tempfile
import time
from argparse import ArgumentParser
from pathlib import Path

from tests.faults.movers import Movers
from tests.support.service import Service

LONGEST_LIFE_S = 1.5


def kill_repeatedly(service, kills, rooms, seed):
    """Returns how many moves were acknowledged, and how many were under way at a kill."""
    chance, movers = random.Random(seed), Movers(service, rooms)
    for _ in range(kills):
        movers.start()
        time.sleep(chance.uniform(0.1, LONGEST_LIFE_S))
        service.kill()
        movers.stop()
        service.start()
        movers.come_back()
    return sum(each.acknowledged for each in movers), sum(each.unanswered for each in movers)


if __name__ == "__main__":
    parser = ArgumentParser(prog="python -m tests.faults.kills", description=__doc__)
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--rooms", type=int, default=20, help="of two, at 80 moves a second")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Service(Path(folder) / "data") as service:
        acknowledged, unanswered = kill_repeatedly(service, **vars(options))
    print(f"{options.kills} kills caught {unanswered:,} moves under way.")
    print(f"All {acknowledged:,} acknowledged moves were there afterwards.")
