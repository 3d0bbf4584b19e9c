"""Where owners do not tell who tagged what, guess which photos were tagged in one go."""

import numpy as np

from collection.index.arrays import Numbers
from collection.index.view import Index

SHARED = 3  # photos; a rarer tag is a photo's own, and says nothing of its batch
MARKS = 2


def guess_batches(index: Index) -> Numbers:
    """Number the photos so that those are equal whose rarest shared tags are, and give -1 to those with too few."""
    rows = index.photo_tags
    shared = index.tag_counts[rows.items] >= SHARED
    tags, ends = rows.items[shared], np.append(0, shared.cumsum(dtype=np.int32))[rows.starts]
    marked = np.flatnonzero(np.diff(ends) > MARKS)
    marks = np.zeros(len(marked), np.int64)
    # Tags are numbered by falling frequency, so a photo's rarest come last.
    for back in range(1, MARKS + 1):
        marks = marks * index.tag_count + tags[ends[marked + 1] - back]
    batches = np.full(len(rows), -1, np.int32)
    batches[marked] = np.unique(marks, return_inverse=True)[1]
    return batches
