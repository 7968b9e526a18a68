"""Where the recorded sets are, and how their files are read and written."""

import json
import tarfile
from pathlib import Path

HERE = Path(__file__).parent

SAMPLES = "samples.jsonl"  # events, checkpoints, saved games and notes between nodes
DATA = "data.tar.xz"  # a data folder, as `kill -9` left it
BACKUP = "backup.zip"  # of the same data, just before
TRANSCRIPT = "transcript.jsonl"  # what the release answered when it opened that data again


def all_sets():
    return sorted(path.parent for path in HERE.glob(f"*/{SAMPLES}"))


def read_lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def write_lines(path, values):
    path.write_text("".join(json.dumps(each, separators=(",", ":")) + "\n" for each in values))


def pack_data(folder, file):
    with tarfile.open(file, "w:xz") as archive:
        for path in sorted(filter(Path.is_file, folder.rglob("*"))):
            entry = tarfile.TarInfo(str(path.relative_to(folder)))  # without owner or time
            entry.size = path.stat().st_size
            with path.open("rb") as content:
                archive.addfile(entry, content)


def unpack_data(file, folder):
    with tarfile.open(file) as archive:
        for entry in archive:
            path = folder / entry.name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(archive.extractfile(entry).read())
