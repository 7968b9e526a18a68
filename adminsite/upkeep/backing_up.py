"""Writing a backup, while games go on."""

import json
import os
import sqlite3
import zipfile
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from django.db import DatabaseError
from django.utils.translation import gettext as _

from adminsite.config import databases
from adminsite.config.bootstrap import NewerSchema
from adminsite.upkeep import archive, snapshots, verifying
from adminsite.upkeep.archive import ArchiveError
from adminsite.upkeep.scratch import scratch_folder

_CHUNK_BYTES = 1024 * 1024


def back_up(folder: Path, secret_key: str, file: Path, report: Callable[[float], None]) -> None:
    """The file appears whole or not at all, holds no damage, and replaces only a backup."""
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
        with scratch_folder(file.parent) as scratch:
            snapshot, packed = scratch / archive.DATABASE, scratch / archive.PACKED
            with closing(databases.open_read_only(folder / archive.DATABASE)) as live:
                snapshots.take(live, snapshot)
            packed.touch(mode=0o600)
            uploads = folder / archive.UPLOADS
            _pack(packed, snapshot, secret_key, uploads, lambda share: report(share / 2))
            _verify(snapshot, file, lambda share: report((1 + share) / 2))
            with packed.open("r+b") as written:
                os.fsync(written.fileno())
            packed.replace(file)
    except OSError as error:
        raise ArchiveError(
            _("Cannot write {file}: {cause}.").format(file=file, cause=error.strerror)
        ) from None
    except (sqlite3.Error, DatabaseError) as error:
        text = _("Cannot copy the database in {folder}: {error}.")
        advice = f" {databases.how_to_restore()}" if databases.is_corruption(error) else ""
        raise ArchiveError(text.format(folder=folder, error=error) + advice) from None


def _verify(snapshot: Path, file: Path, report: Callable[[float], None]) -> None:
    """Call this after packing, since it migrates the snapshot."""
    try:
        found = verifying.examine_snapshot(snapshot, report)
    except NewerSchema:
        return  # that is no damage, and this version cannot tell more
    if found.damage:
        text = _(
            "The data is damaged, so it was not backed up. {first} {advice} "
            "For all of it, and another way on, run `sudoku-manage verify`."
        )
        raise ArchiveError(text.format(first=found.damage[0], advice=databases.how_to_restore()))
    if found.open_reports and file.exists():
        text = _(
            "Damaged data has been set aside, and {file} may hold its only good copy. {advice} "
            "Or choose another name, or dismiss the reports in the admin."
        )
        raise ArchiveError(text.format(file=file, advice=databases.how_to_restore()))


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
