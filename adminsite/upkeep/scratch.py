"""Hidden folders for copies of the database, which must not outlast the command that made them."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, get_args

from filelock import FileLock

from adminsite.upkeep import archive

Prefix = Literal[".ninefold-", ".restoring-", ".moving-"]

_LOCK = "scratch.lock"
_RANDOM_PART = "[a-z0-9_]" * 8


@contextmanager
def scratch_folder(parent: Path, prefix: Prefix = ".ninefold-") -> Iterator[Path]:
    clear_leftovers(parent)
    with TemporaryDirectory(prefix=prefix, dir=parent) as folder, FileLock(Path(folder, _LOCK)):
        yield Path(folder)


def clear_leftovers(parent: Path) -> None:
    """Removes the folders of commands that were killed. A lock ends with its process."""
    for prefix in get_args(Prefix):
        for folder in parent.glob(prefix + _RANDOM_PART):
            with suppress(OSError):  # as when it is locked, or another user's
                if _holds_a_copy(folder):
                    with FileLock(folder / _LOCK, timeout=0):
                        pass
                    shutil.rmtree(folder)


def _holds_a_copy(folder: Path) -> bool:
    """A copy is made only once the folder is locked. A data folder has further files."""
    names = {each.name for each in folder.iterdir()}
    ours = {*archive.DATABASE_FILES, archive.SECRET_KEY, archive.UPLOADS, archive.PACKED, _LOCK}
    return archive.DATABASE in names and names <= ours and not folder.is_symlink()
