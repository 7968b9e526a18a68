"""Runs the fuzzer on one target, and reads its log."""

import re
import subprocess
import sys
import time
from dataclasses import dataclass
from hashlib import sha1
from pathlib import Path

from tests.fuzz import targets

ROOT = Path(__file__).parents[2]
HANG_S = 10
MOST_MEMORY_MIB = 512


@dataclass
class Result:
    runs: int
    seconds: float
    edges: int
    inputs: int
    failed: bool
    finding: str | None
    log: Path


def fuzz(name, seconds, extra_seeds):
    folder = ROOT / ".fuzz_cache" / name
    corpus, findings, log = folder / "corpus", folder / "findings", folder / "log"
    for each in (corpus, findings):
        each.mkdir(parents=True, exist_ok=True)
    for seed in targets.load(name).seeds():
        (corpus / sha1(seed).hexdigest()).write_bytes(seed)
    command = [
        *(sys.executable, "-m", "tests.fuzz.engine", name),
        f"-max_total_time={seconds}",
        f"-timeout={HANG_S}",
        f"-rss_limit_mb={MOST_MEMORY_MIB}",
        f"-artifact_prefix={findings}/",
        "-print_final_stats=1",
        corpus,  # new inputs go to the first folder only
        *(each.resolve() for each in extra_seeds),
    ]
    start = time.monotonic()
    with log.open("wb") as output:
        status = subprocess.call(command, cwd=ROOT, stdout=output, stderr=subprocess.STDOUT)
    text = log.read_text(errors="replace")

    def last(pattern):
        return [None, *re.findall(pattern, text)][-1]

    return Result(
        runs=int(last(r"number_of_executed_units: (\d+)") or 0),
        seconds=time.monotonic() - start,
        edges=int(last(r" cov: (\d+)") or 0),
        inputs=len(list(corpus.iterdir())),
        failed=status != 0,
        finding=last(r"Test unit written to (.+)"),
        log=log,
    )
