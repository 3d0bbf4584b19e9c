"""Opening zip files within the limits."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import BadZipFile, ZipFile, ZipInfo

from collection.errors import Refused
from collection.sources.files import InputFile, unpacked_limit

MAGIC = b"PK\x03\x04"


@contextmanager
def open_zip(file: InputFile) -> Iterator[ZipFile]:
    try:
        with ZipFile(file.path) as archive:
            # zipfile stops at the size that an entry declares, so the declared sizes can be trusted.
            if sum(entry.file_size for entry in archive.infolist()) > unpacked_limit(file.path.stat().st_size):
                raise Refused(f"{file.label}: it unpacks to more than the limit for a file of its size.")
            yield archive
    except (BadZipFile, EOFError, zlib.error, OSError, NotImplementedError, RuntimeError) as error:
        raise Refused(f"{file.label}: the file is damaged, cut short or locked ({error}).") from error


def check_size(file: InputFile, entry: ZipInfo, limit: int) -> None:
    if entry.file_size > limit:
        raise Refused(f"{file.label}: {entry.filename} unpacks to more than the limit of {limit >> 20} MB.")
