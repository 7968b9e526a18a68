from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from adminsite.upkeep.archive import ArchiveError
from twisted_server import process


@contextmanager
def lock_data_folder(folder: Path) -> Iterator[None]:
    """Keeps out whatever would work on the folder's SQLite file."""
    with ExitStack() as locks:
        try:
            service_lock = process.claim_folder(folder)
            locks.callback(service_lock.release)
            for name in ("setup.lock", "jobs.lock"):
                locks.enter_context(FileLock(folder / name, timeout=0))
        except process.AlreadyRunning:
            raise ArchiveError(f"Ninefold is running on {folder}. Stop it first.") from None
        except Timeout:
            raise ArchiveError(f"An import or a command is using {folder}. Wait for it.") from None
        yield
