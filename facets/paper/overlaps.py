"""The paper's extended adjacency matrix (section 3.1), and the constraints that follow from it (section 3.2)."""

from dataclasses import dataclass

import numpy as np
from numba import njit
from numpy.typing import NDArray

from collection.index.subset import Subset

MOST_PHOTOS = 60_000  # so a count fits 16 bits
MOST_PAIRS = 40_000_000  # for photos with hundreds of tags each


@dataclass(frozen=True, slots=True, eq=False)
class Overlaps:
    shared: NDArray[np.uint16]  # the photos that each two tags share; on the diagonal, each tag's own
    photos: int  # how many were read: the whole subset, or an even sample of it

    def conflicts(self, allowed: float) -> NDArray[np.bool_]:
        """Two tags are free if they share no photo, or fewer than the allowed share of the rarer one's."""
        # Rounded first, because 0.07 * 100 is a little over 7 in floating point.
        limits = np.maximum(np.ceil((allowed * self.shared.diagonal()).round(6)), 1).astype(np.uint16)
        conflicts: NDArray[np.bool_] = self.shared >= limits
        conflicts |= self.shared >= limits[:, None]
        np.fill_diagonal(conflicts, False)
        return conflicts


def count_overlaps(subset: Subset, tags: NDArray[np.intp]) -> Overlaps:
    """Count the subset's photos for each pair of these tags, within a fixed amount of work."""
    rows, photos = subset.index.photo_tags, subset.sample(MOST_PHOTOS)
    lengths = rows.starts[photos + 1] - rows.starts[photos]
    if (work := int(lengths @ np.minimum(lengths, len(tags)))) > MOST_PAIRS:
        photos = subset.sample(max(1, len(photos) * MOST_PAIRS // work))
    places = np.full(tags.max(initial=-1) + 1, -1, np.int16)
    places[tags] = np.arange(len(tags))
    shared = np.zeros((len(tags), len(tags)), np.uint16)
    _count(rows.starts[photos], rows.starts[photos + 1], rows.items, places, shared)
    return Overlaps(shared, len(photos))


@njit(cache=True, nogil=True)
def _count(
    starts: NDArray[np.int64],
    ends: NDArray[np.int64],
    items: NDArray[np.int32],
    places: NDArray[np.int16],
    shared: NDArray[np.uint16],
) -> None:
    found = np.empty(len(shared) + 1, np.uint16)
    for photo in range(len(starts)):
        count = 0
        for tag in items[starts[photo] : ends[photo]]:
            if tag >= len(places):  # a photo's tags ascend
                break
            found[count] = places[tag]
            count += places[tag] >= 0
        for one in range(count):
            row = shared[found[one]]
            for other in range(count):
                row[found[other]] += 1
