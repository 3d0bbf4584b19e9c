"""What the default directory needs to know of each tag, from its use and its meaning."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from collection.index.arrays import Numbers
from collection.index.view import Index
from directory.tree import NONE
from facets.meaning.model import Meanings, Noise

WIDELY_USED = 8  # people
# How much worse a heading each makes than a widely used tag of a known kind.
NOISE_TRUST, VARIANT_TRUST, KINDLESS_TRUST = 0.2, 0.6, 0.8
LEAST_KIND_TRUST = 0.3  # a discovered kind below this is odds and ends, and gets no group


@dataclass(frozen=True, eq=False)
class Standing:
    """Arrays run over tag numbers unless they say otherwise."""

    counts: Numbers
    users: Numbers  # or its photos, where the collection is not a crowd's
    support: NDArray[np.float64]  # photos, discounted where they come from few people
    order: Numbers  # the visible tags by falling support
    trust: NDArray[np.float32]  # 0 to 1: how good a heading it makes
    kinds: Numbers  # or NONE
    themes: Numbers  # a number for the theme of its kind, or NONE
    voters: Numbers  # by photo: the same number, itself a photo's, for those that count as one opinion


def standing_of(index: Index, meanings: Meanings) -> Standing:
    counts, crowd = index.tag_counts, meanings.lineup.crowd
    users = np.where(crowd & (index.tag_users > 0), index.tag_users, counts)
    support = np.sqrt(counts * users.astype(np.float64))
    order = np.argsort(-support, kind="stable")[: np.count_nonzero(counts)].astype(np.int32)

    # The last entry of a table by kind is the one that NONE looks up.
    sound = np.append(np.array(meanings.kinds.known, bool) | (meanings.kinds.trust >= LEAST_KIND_TRUST), False)
    kinds = np.where(sound[meanings.kind_of], meanings.kind_of, NONE)
    titles = meanings.kinds.themes
    themes = np.array([*(titles.index(title) if title else NONE for title in titles), NONE], np.int32)

    trust = np.sqrt(np.minimum(users / WIDELY_USED, 1)).astype(np.float32)
    trust[meanings.noise != Noise.NONE] *= NOISE_TRUST
    trust[meanings.head_of != np.arange(len(counts))] *= VARIANT_TRUST
    trust[kinds == NONE] *= KINDLESS_TRUST

    _, first_photo, owner = np.unique(index.owners, return_index=True, return_inverse=True)
    voters = np.where(crowd & (index.owners != NONE), first_photo[owner], np.arange(index.photo_count))
    return Standing(counts, users, support, order, trust, kinds, themes[kinds], voters.astype(np.int32))
