"""Where the recorded sets are, and what their files are called."""

import json
from pathlib import Path

HERE = Path(__file__).parent

SAMPLES = "samples.jsonl"


def all_sets():
    return sorted(path.parent for path in HERE.glob(f"*/{SAMPLES}"))


def read_lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]
