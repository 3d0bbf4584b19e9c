"""Opening a user's file as bytes or as lines, packed or not, within the limits."""

import bz2
import gzip
import io
import re
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, BinaryIO, cast

from collection.errors import Refused
from collection.progress import Progress, silent
from collection.sources import limits

BLOCK = 2**20
ALWAYS_UNPACKED = 32 * BLOCK


def unpacked_limit(packed_bytes: int) -> int:
    """Return the most that so many packed bytes may unpack to."""
    return min(limits.UNPACKED_BYTES, max(ALWAYS_UNPACKED, packed_bytes * limits.PACKING_RATIO))


@contextmanager
def on_disk(stream: IO[bytes]) -> Iterator[Path]:
    """Copy a stream to a temporary file, and close it."""
    with TemporaryDirectory() as folder:
        with stream, (copy := Path(folder, "copy")).open("wb") as target:
            shutil.copyfileobj(stream, target)
        yield copy


@dataclass(frozen=True)
class InputFile:
    """A seekable file on disk, with the name that messages call it by."""

    path: Path
    label: str

    @property
    def stem(self) -> str:
        return self._unpacked_name.stem

    @property
    def suffix(self) -> str:
        return self._unpacked_name.suffix.lower()

    @property
    def _unpacked_name(self) -> Path:
        return Path(re.sub(r"(?i)\.(gz|bz2)$", "", self.label))

    @contextmanager
    def open(self, progress: Progress = silent) -> Iterator[BinaryIO]:
        """Yield the unpacked bytes; whatever goes wrong in reading them is refused by name."""
        try:
            with self.path.open("rb") as packed:
                yield cast(BinaryIO, io.BufferedReader(_Unpacked(packed, self, progress), BLOCK))
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise Refused(f"{self.label}: the packed file is damaged or cut short ({error}).") from error
        except OSError as error:
            raise Refused(f"{self.label}: {error.strerror or error}.") from error

    def head(self, size: int) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    def blocks(self) -> Iterator[bytes]:
        with self.open() as stream:
            yield from iter(lambda: stream.read(BLOCK), b"")

    def check_packing(self) -> None:
        """Refuse a bomb at the speed of unpacking, and not at that of parsing its millions of empty lines."""
        for _ in islice(self.blocks(), ALWAYS_UNPACKED // BLOCK + 1):
            pass

    def lines(self, encoding: str, progress: Progress = silent) -> Iterator[str]:
        """Yield each line with its ending, and without the byte-order marks that joined files keep."""
        with self.open(progress) as stream:
            try:
                # Undecodable bytes are let through and looked for below, where their line is known.
                text = io.TextIOWrapper(stream, encoding, "surrogateescape", newline="")
            except LookupError as error:
                raise Refused(f"--encoding: {encoding!r} is not an encoding.") from error
            number = 0
            try:
                while line := text.readline(limits.LINE_LENGTH + 1):
                    number += 1
                    if len(line) > limits.LINE_LENGTH:
                        raise self.refusal(number, f"the line is longer than {limits.LINE_LENGTH:,} characters")
                    if not line.isascii():
                        line.encode()
                        line = line.lstrip("\ufeff")
                    yield line
            except UnicodeError as error:
                cause = f"the text is not {encoding}; name the file's encoding with --encoding"
                raise self.refusal(max(number, 1), cause) from error

    def refusal(self, line: int, cause: str) -> Refused:
        return Refused(f"{self.label}, line {line}: {cause.rstrip('.')}.")


class _Unpacked(io.RawIOBase):
    """Unpacks if need be, counts what passes, and reports how far the file is read."""

    def __init__(self, packed: io.BufferedReader, file: InputFile, progress: Progress) -> None:
        self.packed, self.label, self.progress = packed, file.label, progress
        self.size = file.path.stat().st_size
        self.stream: io.BufferedIOBase = packed
        if packed.peek(2).startswith(b"\x1f\x8b"):
            self.stream = gzip.GzipFile(fileobj=packed)
        elif re.match(rb"BZh\d1AY&SY", packed.peek(10)):
            self.stream = bz2.BZ2File(packed)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "memoryview") -> int:  # type: ignore[override]
        count = self.stream.readinto(buffer)
        position = self.packed.tell()
        if self.stream is not self.packed and self.stream.tell() > unpacked_limit(position):
            raise Refused(
                f"{self.label}: it unpacks to more than {limits.PACKING_RATIO} times its size or "
                f"{limits.UNPACKED_BYTES >> 30} GB, the limit. If you trust it, unpack it yourself."
            )
        if count:
            self.progress(f"Reading {self.label}", position, self.size)
        return count
