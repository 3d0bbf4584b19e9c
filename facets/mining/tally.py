"""Count the values on a sample of a subset, so that mining takes the same time at any size."""

from dataclasses import dataclass

import numpy as np
from numba import njit
from numpy.typing import NDArray

from collection.index.arrays import Flags, Numbers, Offsets
from collection.index.subset import Subset
from facets.meaning.model import Lineup

SAMPLE = 2_000


@dataclass(frozen=True, slots=True, eq=False)
class Tally:
    photos: int  # how many were read
    all_owners: int  # a photo without an owner counts as one of its own
    counts: Numbers  # photos, by value
    owners: Numbers  # distinct owners, by value
    seen: Flags  # by slot: whether that spelling occurs
    ends: Numbers  # where each photo's run of `hits` ends
    hits: Numbers  # the photos' values

    def shared(
        self, values: NDArray[np.intp], contests: NDArray[np.intp], places: NDArray[np.intp]
    ) -> NDArray[np.uint16]:
        """Count the photos that two values share, by contest and their places in it. The diagonal is their own."""
        contest_of, place_of = np.full((2, len(self.counts)), -1, np.int32)
        contest_of[values], place_of[values] = contests, places
        width = places.max(initial=0) + 1
        shared = np.zeros((contests.max(initial=0) + 1, width, width), np.uint16)
        _count_pairs(self.ends, self.hits, contest_of, place_of, shared)
        return shared


def take_tally(subset: Subset, lineup: Lineup) -> Tally:
    index, photos = subset.index, subset.sample(SAMPLE)
    starts, owners = index.photo_tags.starts, (index.owners if lineup.crowd else lineup.batches)[photos]
    by_owner = owners.argsort()
    photos, owners = photos[by_owner], owners[by_owner]
    counts, owner_counts = np.zeros((2, len(lineup.kinds)), np.int32)
    seen = np.zeros(len(lineup.value_of_slot), np.bool_)
    all_owners, ends, hits = _count_values(
        starts[photos], starts[photos + 1], index.photo_tags.items, owners, index.tag_counts,
        lineup.slot_of, lineup.value_of_slot, counts, owner_counts, seen,
    )  # fmt: skip
    return Tally(len(photos), all_owners, counts, owner_counts, seen, ends, hits)


@njit(cache=True, nogil=True)
def _count_values(
    firsts: Offsets,
    lasts: Offsets,
    items: Numbers,
    owners: Numbers,
    visible: Numbers,
    slot_of: Numbers,
    value_of_slot: Numbers,
    counts: Numbers,
    owner_counts: Numbers,
    seen: Flags,
) -> tuple[int, Numbers, Numbers]:
    total = 0
    for photo in range(len(firsts)):
        total += lasts[photo] - firsts[photo]
    # Copying first, in a loop without branches, lets the processor fetch many photos from memory at once.
    hits, ends = np.empty(total, np.int32), np.empty(len(firsts), np.int32)
    end = 0
    for photo in range(len(firsts)):
        for position in range(firsts[photo], lasts[photo]):
            hits[end] = items[position]
            end += 1
        ends[photo] = end

    last_photo, last_owner = np.zeros(len(counts), np.int32), np.zeros(len(counts), np.int32)
    owner, read, written = 0, 0, 0
    for photo in range(len(firsts)):
        owner += photo == 0 or owners[photo] < 0 or owners[photo] != owners[photo - 1]
        for position in range(read, ends[photo]):
            tag = hits[position]
            slot = slot_of[tag]
            if slot < 0 or visible[tag] == 0:
                continue
            seen[slot] = True
            value = value_of_slot[slot]
            if last_photo[value] != photo + 1:
                counts[value] += 1
                owner_counts[value] += last_owner[value] != owner
                last_photo[value], last_owner[value] = photo + 1, owner
                hits[written] = value
                written += 1
        read, ends[photo] = ends[photo], written
    return owner, ends, hits


@njit(cache=True, nogil=True)
def _count_pairs(
    ends: Numbers, hits: Numbers, contest_of: Numbers, place_of: Numbers, shared: NDArray[np.uint16]
) -> None:
    found = np.empty(shared.shape[0] * shared.shape[1] + 1, np.int32)
    start = 0
    for end in ends:
        count = 0
        for position in range(start, end):
            found[count] = hits[position]
            count += contest_of[hits[position]] >= 0
        for one in range(count):
            contest, place = contest_of[found[one]], place_of[found[one]]
            for other in range(count):
                shared[contest, place, place_of[found[other]]] += contest_of[found[other]] == contest
        start = end
