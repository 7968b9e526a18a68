"""How the time and memory of `import_puzzles` grow from 600 puzzles to 6,000."""

import os
import tempfile
from itertools import cycle, islice
from pathlib import Path
from random import Random

from tests.support.puzzles import as_line, samples
from tests.support.service import Service
from twisted_server.puzzles.disguise import disguise
from twisted_server.puzzles.puzzle import DIFFICULTIES

# The starter bank's 9x9 puzzles of every grade, each time in a new disguise.
stock, rng = [each for grade in DIFFICULTIES for each in samples("9x9", 40, grade)], Random(1)

with tempfile.TemporaryDirectory() as folder:
    service = Service(Path(folder) / "data")
    service.matches()  # so that the first import does not pay for the migrations
    for count in (600, 6000):
        file = Path(folder) / "puzzles.txt"
        file.write_text("\n".join(as_line(disguise(p, rng)) for p in islice(cycle(stock), count)))
        process = service.spawn("sudoku-manage", "import_puzzles", file, "--bank", count)
        summary = process.stdout.read().strip()
        usage = os.wait4(process.pid, 0)[2]
        cpu_s, peak_mib = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
        print(f"{summary} CPU {cpu_s:.1f} s with its workers; largest process {peak_mib:.0f} MiB.")
