"""The ZIP around a workbook, which must not unpack to more than the limit on files."""

import zipfile
from collections import Counter
from typing import IO, Any, BinaryIO

from twisted_server.puzzles.formats.reading.outcomes import UnreadableFile, check_size
from twisted_server.translation import gettext as _
from twisted_server.translation import gettext_noop

ZIP_SIGNATURE = b"PK\x03\x04"

_MOST_READINGS = 4  # of one part; a sheet takes two
_TOO_LARGE = gettext_noop(
    "once unpacked, the file is over the limit of %(limit)d MiB; split it into smaller files"
)
_OTHER_ARCHIVES = {
    "content.xml": gettext_noop(
        "this seems to be an OpenDocument file; save it as .xlsx, CSV or plain text"
    ),
    "word/document.xml": gettext_noop("this seems to be a Word document; save it as plain text"),
    "Index/Document.iwa": gettext_noop(
        "this seems to be a Numbers or Pages document; export it as .xlsx, CSV or plain text"
    ),
    "xl/workbook.bin": gettext_noop(
        "this seems to be a binary Excel workbook; save it as .xlsx or CSV"
    ),
}


class WorkbookArchive(zipfile.ZipFile):
    def __init__(self, file: BinaryIO) -> None:
        super().__init__(file)
        self._readings: Counter[str] = Counter()
        check_size(sum(entry.file_size for entry in self.infolist()), _TOO_LARGE)
        names = self.namelist()
        for name, refusal in _OTHER_ARCHIVES.items():
            if name in names:
                raise UnreadableFile(_(refusal))
        if not any(name.startswith("xl/") for name in names):
            raise UnreadableFile(
                _("this seems to be a ZIP archive; unpack it and import each file")
            )

    def open(self, name: str | zipfile.ZipInfo, *args: Any, **kwargs: Any) -> IO[bytes]:
        entry = self._entry(name)
        # Workbooks use no other method, and zipfile unpacks the others without a bound.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile(f"{entry.filename} is not deflated")
        self._readings[entry.filename] += 1
        if self._readings[entry.filename] > _MOST_READINGS:
            raise zipfile.BadZipFile(f"{entry.filename} is referred to too often")
        return super().open(entry, *args, **kwargs)

    def read(self, name: str | zipfile.ZipInfo, pwd: bytes | None = None) -> bytes:
        # Without a size, zipfile unpacks up to a gigabyte before it cuts that down.
        with self.open(name, pwd=pwd) as part:
            return part.read(self._entry(name).file_size)

    def _entry(self, name: str | zipfile.ZipInfo) -> zipfile.ZipInfo:
        return self.getinfo(name) if isinstance(name, str) else name
