"""A backup is a ZIP file of the data folder, with a snapshot in place of the live database."""

import json
import zipfile
from pathlib import Path

FORMAT = 1
MANIFEST = "ninefold-backup.json"
DATABASE = "ninefold.sqlite3"
DATABASE_FILES = [DATABASE + suffix for suffix in ("-wal", "-shm", "-journal", "")]
PACKED = "backup.zip"  # until it is whole
SECRET_KEY = "secret_key"
UPLOADS = "uploads"  # the files of imports that have not finished


class ArchiveError(Exception):
    """The text is one line that says why."""


def format_of(file: Path) -> int | None:
    """None for a file that is not a backup."""
    try:
        with zipfile.ZipFile(file) as archive:
            return int(json.loads(archive.read(MANIFEST))["format"])
    except (zipfile.BadZipFile, KeyError, TypeError, ValueError):
        return None
