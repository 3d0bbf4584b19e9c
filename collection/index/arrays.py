"""Ragged data as flat arrays, which memory-map and compile well."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int32]
Offsets = NDArray[np.int64]
Flags = NDArray[np.bool_]
Bits = NDArray[np.uint64]


def offsets(lengths: NDArray[np.integer[Any]]) -> Offsets:
    """Return where each piece starts, and then where the last one ends."""
    starts = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=starts[1:])
    return starts


def gather(starts: Offsets, chosen: NDArray[np.integer[Any]]) -> tuple[Offsets, Offsets]:
    """Return the offsets of the chosen pieces laid end to end, and the old position of each of their items."""
    lengths = starts[chosen + 1] - starts[chosen]
    packed = offsets(lengths)
    positions = np.repeat(starts[chosen] - packed[:-1], lengths)
    positions += np.arange(packed[-1])
    return packed, positions


@dataclass(frozen=True, eq=False)
class Rows:
    """A list of numbers for each row: a sparse matrix's structure, compressed by row."""

    starts: Offsets
    items: Numbers

    @classmethod
    def of(cls, matrix: Any) -> "Rows":
        """Take the structure of a compressed scipy matrix."""
        return cls(matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32, copy=False))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, row: int) -> Numbers:
        return self.items[self.starts[row] : self.starts[row + 1]]

    @property
    def lengths(self) -> Offsets:
        return np.diff(self.starts)

    def row_of_items(self) -> Numbers:
        return np.repeat(np.arange(len(self), dtype=np.int32), self.lengths)

    def take(self, rows: NDArray[np.integer[Any]]) -> "Rows":
        starts, positions = gather(self.starts, rows)
        return Rows(starts, self.items[positions])

    def matrix(self, width: int) -> Any:
        """Return the rows as a scipy matrix of ones."""
        from scipy.sparse import csr_array

        ones = np.ones(len(self.items), np.int32)
        return csr_array((ones, self.items, self.starts.astype(np.int32)), shape=(len(self), width))


def pair_counts(rows: Numbers, columns: Numbers, shape: tuple[int, int]) -> Any:
    """Return a scipy matrix of how often each (row, column) occurs, its rows sorted."""
    from scipy.sparse import coo_array

    return coo_array((np.ones(len(rows), np.int32), (rows, columns)), shape=shape).tocsr()


@dataclass(frozen=True, eq=False)
class Strings:
    """Texts in one block of UTF-8, each ended by a line feed so that no search runs from one into the next."""

    starts: Offsets
    data: NDArray[np.uint8]

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Strings":
        return cls.of_bytes([text.encode() for text in texts])

    @classmethod
    def of_bytes(cls, encoded: list[bytes]) -> "Strings":
        lengths = np.fromiter(map(len, encoded), np.int64, len(encoded)) + 1
        return cls(offsets(lengths), np.frombuffer(b"\n".join([*encoded, b""]), np.uint8))

    def __reduce__(self) -> tuple[Any, ...]:
        return Strings, (self.starts, self.data)

    @cached_property
    def _views(self) -> tuple[memoryview, memoryview]:
        # Several times quicker to index than the arrays themselves.
        return self.starts.data, self.data.data

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, number: int) -> str:
        starts, data = self._views
        return str(data[starts[number] : starts[number + 1] - 1], "utf-8")

    def __add__(self, other: "Strings") -> "Strings":
        starts = np.concatenate([self.starts, other.starts[1:] + self.starts[-1]])
        return Strings(starts, np.concatenate([self.data, other.data]))

    def tolist(self) -> list[str]:
        data = self.data.tobytes()
        return [data[start : end - 1].decode() for start, end in pairwise(self.starts.tolist())]

    def take(self, numbers: NDArray[np.integer[Any]]) -> "Strings":
        starts, positions = gather(self.starts, numbers)
        return Strings(starts, self.data[positions])

    def find(self, text: str) -> int | None:
        """Return the text's number. The texts must be sorted."""
        number = bisect_left(self, text)
        return number if number < len(self) and self[number] == text else None

    def starting_with(self, prefix: str) -> Numbers:
        """Return the numbers of the texts with this prefix. The texts must be sorted."""
        first = bisect_left(self, prefix)
        return np.arange(first, bisect_left(self, prefix + "\U0010ffff", first), dtype=np.int32)

    def containing(self, piece: str) -> Numbers:
        from collection.index.kernels import texts_containing

        if not piece:
            return np.arange(len(self), dtype=np.int32)
        found: Numbers = texts_containing(self.starts, self.data, np.frombuffer(piece.encode(), np.uint8))
        return found
