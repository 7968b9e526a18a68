"""What the service asks of the operating system."""

import sys
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

OPEN_FILES = 65_536


class AlreadyRunning(Exception):
    pass


def claim_folder(folder: Path) -> FileLock:
    """Two services on one journal would corrupt it. The lock dies with the process."""
    lock = FileLock(folder / "service.lock")
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise AlreadyRunning(
            f"Another Ninefold is running on {folder}. Stop it, or choose another SUDOKU_DATA."
        ) from None
    return lock


def allow_many_sockets() -> None:
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS calls its hard limit infinite, and then refuses more than 10,240.
    for wanted in (OPEN_FILES, hard, 10_240):
        if soft < wanted <= OPEN_FILES:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return
