"""Lay out the values that may stand in a facet, in the form in which a page counts them."""

import numpy as np
from numpy.typing import NDArray

from collection.index.arrays import Numbers, Rows, offsets
from facets.meaning.model import NO_KIND, Lineup
from facets.meaning.usage import Usage
from facets.meaning.variants import Groups

WIDELY_USED = 20  # people or batches
AMPLE = 0.4  # of that
COMMON = 400  # tags; where even these have few users, fewer are enough


def line_up(
    usage: Usage, kind_of: Numbers, fit: NDArray[np.float32], groups: Groups, pinned: list[int], tag_count: int
) -> Lineup:
    rows = np.flatnonzero(kind_of != NO_KIND)
    rows = rows[np.lexsort((groups.heads[rows], kind_of[rows]))]
    is_head = groups.heads[rows] == rows
    heads, values = rows[is_head], (is_head.cumsum() - 1).astype(np.int32)
    slot_of = np.full(tag_count, -1, np.int32)
    slot_of[usage.tags[rows]] = np.arange(len(rows))
    use = usage.voices[heads] / np.clip(np.median(usage.voices[:COMMON]) if len(heads) else 0, 2, WIDELY_USED)
    return Lineup(
        members=Rows(offsets(np.bincount(values)), usage.tags[rows]),
        slot_of=slot_of,
        value_of_slot=values,
        kinds=kind_of[heads],
        merits=fit[heads] ** 2 * np.minimum(use, 1),
        weights=fit[heads] ** 2 * np.minimum(use / AMPLE, 1),
        families=groups.families[heads],
        pinned=np.isin(heads, pinned),
        crowd=usage.crowd,
        batches=usage.batches,
    )
