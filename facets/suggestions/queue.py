"""Rules to suggest, from the variants and the noise that the meanings have found: the most useful first."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from collection.index.arrays import Flags, Numbers
from collection.index.view import Index
from collection.rulebook import Action, Entry, RuleBook
from facets.meaning.model import SURE, Meanings, Noise

HIDE = -1  # in place of a head
# How safely each kind of noise is hidden. A private tag may be a rare but true name, so it is never confident.
NOISE_CONFIDENCE = {
    Noise.AWARD: 0.92,
    Noise.MACHINE: 0.92,
    Noise.EMPTY: 0.6,
    Noise.FRAGMENT: 0.5,
    Noise.PRIVATE: 0.3,
    Noise.EVERYWHERE: 0.1,
}
# Hiding rarer private tags would be endless work, for tags that no facet shows anyway.
FEWEST_PRIVATE_PHOTOS = 3


@dataclass(frozen=True)
class Queue:
    """Suggestions to merge `tags[i]` into `heads[i]`, or to hide it. A tag stands in `tags` at most once."""

    tags: Numbers
    heads: Numbers
    confidence: NDArray[np.float32]
    reasons: NDArray[np.uint8]  # a `Reason` to merge, or the `Noise` to hide

    def __len__(self) -> int:
        return len(self.tags)

    def __getitem__(self, chosen: slice | Flags | NDArray[np.intp]) -> "Queue":
        return Queue(self.tags[chosen], self.heads[chosen], self.confidence[chosen], self.reasons[chosen])

    @property
    def merging(self) -> Flags:
        return np.not_equal(self.heads, HIDE)

    @property
    def confident(self) -> Flags:
        return self.confidence >= np.float32(SURE)

    def entries(self, index: Index) -> list[Entry]:
        names = index.tag_names
        return [
            Entry(Action.HIDE, names[tag]) if head == HIDE else Entry(Action.MERGE, names[tag], names[head])
            for tag, head in zip(self.tags.tolist(), self.heads.tolist(), strict=True)
        ]

    def among(self, entries: Iterable[Entry], index: Index) -> Flags:
        """Flag the suggestions that these rules would be. The direction of a merge does not matter."""
        pairs = [
            (tag, head)
            for entry in entries
            if (tag := index.tag_number(entry.tag)) is not None
            and (head := index.tag_number(entry.target) if entry.target else HIDE) is not None
        ]
        tags, heads = np.array(pairs, np.int32).reshape(-1, 2).T
        return np.isin(_unordered(self.tags, self.heads), _unordered(tags, heads))


def suggest(index: Index, meanings: Meanings, rules: RuleBook) -> Queue:
    """Return all that no rule has settled yet, even one that the index is too old to reflect."""
    counts, variants = index.tag_counts, meanings.variants
    unsettled = counts > 0
    merged = ((key, index.tag_number(key)) for key in rules.aliases)
    unsettled[[tag for key, tag in merged if tag is not None and index.tag_keys[tag] == key]] = False

    sureness = np.array([NOISE_CONFIDENCE.get(noise, 0) for noise in Noise], np.float32)[meanings.noise]
    noisy = unsettled & (sureness > 0) & ((meanings.noise != Noise.PRIVATE) | (counts >= FEWEST_PRIVATE_PHOTOS))
    # Tidying what is better hidden is wasted work, and a tag cannot be both merged and hidden.
    merges = unsettled[variants.tags] & unsettled[variants.heads] & (sureness[variants.heads] < SURE)
    noisy[variants.tags[merges]] = False
    hides = np.flatnonzero(noisy).astype(np.int32)
    queue = Queue(
        np.concatenate([variants.tags[merges], hides]),
        np.concatenate([variants.heads[merges], np.full(len(hides), HIDE, np.int32)]),
        np.concatenate([variants.confidence[merges], sureness[hides]]),
        np.concatenate([variants.reasons[merges], meanings.noise[hides]]),
    )
    # Useful is what is probably right and is met often: a tag that many people use, more than one bulk tagger's.
    users = np.where(index.tag_users > 0, index.tag_users, counts)[queue.tags]
    usefulness = queue.confidence**2 * np.sqrt(counts[queue.tags] * users.astype(np.float64))
    return queue[np.argsort(-usefulness, kind="stable")]


def _unordered(tags: Numbers, heads: Numbers) -> NDArray[np.int64]:
    pairs: NDArray[np.int64] = np.maximum(tags, heads).astype(np.int64) << 32 | np.minimum(tags, heads) + 1
    return pairs
