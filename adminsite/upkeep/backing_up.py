"""Writing a backup, while games go on."""

import json
import os
import sqlite3
import zipfile
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from django.utils.translation import gettext as _

from adminsite.upkeep import archive
from adminsite.upkeep.archive import ArchiveError

_CHUNK_BYTES = 1024 * 1024


def back_up(folder: Path, secret_key: str, file: Path, report: Callable[[float], None]) -> None:
    """The file appears whole or not at all, and replaces only an earlier backup."""
    if not (folder / archive.DATABASE).is_file():
        raise ArchiveError(
            _("There is nothing to back up in {folder}. Is SUDOKU_DATA right?").format(
                folder=folder
            )
        )
    try:
        if file.exists() and not (file.is_file() and archive.format_of(file)):
            raise ArchiveError(
                _("{file} exists, and is not a backup. Choose another name.").format(file=file)
            )
        with TemporaryDirectory(prefix=".ninefold-", dir=file.parent) as scratch:
            snapshot, packed = Path(scratch, archive.DATABASE), Path(scratch, "backup.zip")
            _copy_database(folder / archive.DATABASE, snapshot)
            packed.touch(mode=0o600)
            _pack(packed, snapshot, secret_key, folder / archive.UPLOADS, report)
            with packed.open("r+b") as written:
                os.fsync(written.fileno())
            packed.replace(file)
    except OSError as error:
        raise ArchiveError(
            _("Cannot write {file}: {cause}.").format(file=file, cause=error.strerror)
        ) from None
    except sqlite3.Error as error:
        raise ArchiveError(
            _("Cannot copy the database in {folder}: {error}.").format(folder=folder, error=error)
        ) from None


def _copy_database(live: Path, snapshot: Path) -> None:
    """In one step, which is one read transaction. Under WAL that holds up no writer."""
    with closing(sqlite3.connect(live)) as source, closing(sqlite3.connect(snapshot)) as copy:
        copy.execute("PRAGMA synchronous=OFF")  # a sync would compete with the games' commits
        source.backup(copy)
        if copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise sqlite3.DatabaseError(_("it is damaged"))


def _pack(
    packed: Path, snapshot: Path, secret_key: str, uploads: Path, report: Callable[[float], None]
) -> None:
    size = snapshot.stat().st_size
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped:
        zipped.writestr(archive.MANIFEST, json.dumps({"format": archive.FORMAT}))
        zipped.writestr(archive.SECRET_KEY, secret_key + "\n")
        with (
            snapshot.open("rb") as source,
            zipped.open(archive.DATABASE, "w", force_zip64=True) as member,
        ):
            while chunk := source.read(_CHUNK_BYTES):
                member.write(chunk)
                report(source.tell() / size)
        for upload in uploads.glob("*"):
            with suppress(FileNotFoundError):  # its import has just finished
                zipped.write(upload, f"{archive.UPLOADS}/{upload.name}")
