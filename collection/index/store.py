"""Save a value to one file, and map it back with its arrays shared between processes.

The file is a header, a pickle, and the pickle's arrays out of band. Only this program writes or reads it.
"""

import mmap
import os
import pickle
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")

HEADER = struct.Struct("<8sQQ")  # mark, the file's size, the number of pieces
MARK = b"facetry\0"
ALIGNMENT = 64


class DamagedError(Exception):
    """A stored file is missing, cut short or not one of ours."""


def _pieces(value: object) -> list[memoryview]:
    buffers: list[pickle.PickleBuffer] = []
    skeleton = pickle.dumps(value, protocol=5, buffer_callback=buffers.append)
    return [memoryview(skeleton), *(buffer.raw() for buffer in buffers)]


def _aligned(position: int) -> int:
    return position + -position % ALIGNMENT


def read_only(value: T) -> T:
    """Return the value as `load` would, so that numba meets the array types that it has already compiled for."""
    skeleton, *buffers = _pieces(value)
    copy: T = pickle.loads(skeleton, buffers=[buffer.toreadonly() for buffer in buffers])
    return copy


def save(value: object, path: Path) -> None:
    pieces = _pieces(value)
    with path.open("wb") as file:
        file.write(bytes(HEADER.size) + struct.pack(f"<{len(pieces)}Q", *map(len, pieces)))
        for piece in pieces:
            file.write(bytes(_aligned(file.tell()) - file.tell()))
            file.write(piece)
        size = file.tell()
        file.seek(0)
        file.write(HEADER.pack(MARK, size, len(pieces)))
        file.flush()
        os.fsync(file.fileno())


def is_whole(path: Path) -> bool:
    try:
        with path.open("rb", buffering=0) as file:
            mark, size, _ = HEADER.unpack(file.read(HEADER.size))
            return bool(mark == MARK and size == os.fstat(file.fileno()).st_size)
    except (FileNotFoundError, struct.error):
        return False


@dataclass(frozen=True)
class Mapped:
    value: Any
    memory: mmap.mmap

    @property
    def is_intact(self) -> bool:
        """Whether the arrays are safe to read: touching what was cut off a mapped file kills the process."""
        return self.memory.size() == len(self.memory)


def load(path: Path) -> Mapped:
    try:
        if not is_whole(path):
            raise DamagedError(path.name)
        with path.open("rb") as file:
            memory = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    except FileNotFoundError as error:
        raise DamagedError(path.name) from error
    count = HEADER.unpack_from(memory)[2]
    pieces, end = [], HEADER.size + 8 * count
    for length in struct.unpack_from(f"<{count}Q", memory, HEADER.size):
        start = _aligned(end)
        end = start + length
        pieces.append(memoryview(memory)[start:end])
    return Mapped(pickle.loads(pieces[0], buffers=pieces[1:]), memory)
