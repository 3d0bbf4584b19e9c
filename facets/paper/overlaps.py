"""The paper's extended adjacency matrix (section 3.1), and the constraints that follow from it (section 3.2)."""

from dataclasses import dataclass

import numpy as np
from numba import njit
from numpy.typing import NDArray

from collection.index.subset import Subset

MOST_PHOTOS = 60_000  # so a count fits 16 bits
MOST_PAIRS = 20_000_000  # for photos with hundreds of tags each
PASSES = 16


@dataclass(frozen=True, slots=True, eq=False)
class Overlaps:
    shared: NDArray[np.uint16]  # the photos that each two tags share; on the diagonal, each tag's own
    photos: int  # how many were read: the whole subset, or an even sample of it

    def conflicts(self, allowed: float) -> NDArray[np.bool_]:
        """Two tags are free if they share no photo, or fewer than the allowed share of the rarer one's."""
        # Rounded first, because 0.07 * 100 is a little over 7 in floating point.
        limits = np.maximum(np.ceil((allowed * self.shared.diagonal()).round(6)), 1).astype(np.uint16)
        conflicts = self.shared >= limits
        conflicts |= self.shared >= limits[:, None]
        np.fill_diagonal(conflicts, False)
        return conflicts


def count_overlaps(subset: Subset, tags: NDArray[np.intp]) -> Overlaps:
    """Count the subset's photos for each pair of these tags, within a fixed amount of work."""
    index = subset.index
    places = np.full(index.tag_count, -1, np.int16)
    places[tags] = np.arange(len(tags))
    shared = np.zeros((len(tags), len(tags)), np.uint16)
    rows = index.photo_tags
    return Overlaps(shared, _count(rows.starts, rows.items, subset.sample(MOST_PHOTOS), places, shared, MOST_PAIRS))


@njit(cache=True, nogil=True)
def _count(
    starts: NDArray[np.int64],
    items: NDArray[np.int32],
    photos: NDArray[np.int32],
    places: NDArray[np.int16],
    shared: NDArray[np.uint16],
    most_pairs: int,
) -> int:
    found = np.empty(len(shared) + 1, np.int16)
    read, pairs = 0, 0
    # Interleaved passes keep the photos read evenly spread, should the work run out.
    for first in range(PASSES):
        for photo in photos[first::PASSES]:
            if pairs > most_pairs:
                return read
            count = 0
            for tag in items[starts[photo] : starts[photo + 1]]:
                found[count] = places[tag]
                count += places[tag] >= 0
            for one in range(count):
                for other in range(count):
                    shared[found[one], found[other]] += 1
            read += 1
            pairs += count * count + starts[photo + 1] - starts[photo]
    return read
