"""A set of visible photos, and exact counts within it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from collection.index import kernels
from collection.index.arrays import Bits, Numbers, Offsets, offsets
from collection.index.bitmaps import count_bits

if TYPE_CHECKING:
    from collection.index.view import Index


@lru_cache(maxsize=8)
def _jitter(size: int) -> NDArray[np.float64]:
    # This generator's stream is frozen, so that every numpy draws the same sample.
    return np.random.RandomState(0).random_sample(size)


class Subset:
    def __init__(self, index: "Index", bits: Bits) -> None:
        self.index, self.bits = index, bits
        self.count = count_bits(bits)

    def __contains__(self, photo: int) -> bool:
        return bool(int(self.bits[photo >> 6]) >> (int(photo) & 63) & 1)

    def photos(self) -> Numbers:
        return self._at(np.arange(self.count))

    def sample(self, limit: int) -> Numbers:
        """Return at most `limit` photos, always the same: one from each of `limit` equal stretches."""
        if self.count <= limit:
            return self.photos()
        edges = np.arange(limit + 1) * self.count // limit
        return self._at(edges[:-1] + (_jitter(limit) * np.diff(edges)).astype(np.int64))

    def tag_counts(self) -> Numbers:
        """Count every visible tag."""
        index = self.index
        if 2 * self.count > index.everything.count:
            counts = index.tag_counts - index.count_tags(index.everything.bits & ~self.bits)
        else:
            counts = index.count_tags(self.bits)
        if index.hides_tags:
            counts[index.mask.tags] = 0
        return counts

    def count_any(self, groups: Iterable[Sequence[int]]) -> Offsets:
        """Count, for each group of tags, the photos that carry at least one of them."""
        index, listed = self.index, list(groups)
        ends = np.cumsum(np.fromiter(map(len, listed), np.int64, len(listed)))
        tags = np.fromiter(chain.from_iterable(listed), np.int32)
        if index.hides_tags:
            visible = ~index.mask.tags[tags]
            ends, tags = offsets(visible.view(np.uint8))[ends], tags[visible]
        rows = index.tag_photos
        counts: Offsets = kernels.count_groups(
            self.bits, ends, tags, rows.starts, rows.items, index.snapshot.tag_bitmaps
        )
        return counts

    def page(self, sort: str, offset: int, size: int) -> Numbers:
        size = max(0, min(size, self.count - offset))
        order = self.index.facts.orders.get(sort)
        if order is None:
            return self._at(np.arange(offset, offset + size))
        photos: Numbers = kernels.page_in_order(self.bits, order, offset if size else 0, size)
        return photos

    def rank(self, sort: str, photo: int) -> int:
        """Count the photos that come before this one."""
        order = self.index.facts.orders.get(sort)
        if order is None:
            word, bit = divmod(photo, 64)
            return count_bits(self.bits[:word]) + (int(self.bits[word]) & (1 << bit) - 1).bit_count()
        return int(kernels.rank_in_order(self.bits, order, photo))

    def _at(self, ranks: Offsets) -> Numbers:
        photos: Numbers = kernels.photos_at(self.bits, ranks)
        return photos
