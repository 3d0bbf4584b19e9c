"""Kinds that no catalogue foresaw: groups of tags that are alike as words and in the company that they keep."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from facets.meaning.model import Vectors
from facets.meaning.usage import Usage, unit

MOST_CLUSTERED = 800  # rarer tags would join the common ones into topics
FEWEST = 3
LIKENESS = 0.23  # the mean likeness that two groups need to become one
CLOSE = 0.55  # the likeness to a cluster's centre that a rarer tag needs to join it
_PREFIX = re.compile(r"(?:[^=]*[:|>] ?)?([^\W\d][^:|>/=]{1,38}[^:|>/= ]) ?(?:::?|[|>]) ?[^:|>/= ][^:|>=]*")
Rows = NDArray[np.intp]


@dataclass(frozen=True)
class Discovery:
    rows: Rows  # of the studied tags, the best supported first
    fits: NDArray[np.float32]
    name: str = ""  # only if it is true of them all


def stated_kinds(keys: Sequence[str]) -> list[Discovery]:
    """Group the tags that state their own kind, as "genre: jazz" and "places|italy|rome" do."""
    prefixed = defaultdict(list)
    for row, key in enumerate(keys):
        if found := _PREFIX.fullmatch(key):
            prefixed[found[1]].append(row)
    return [
        Discovery(np.array(rows), np.ones(len(rows), np.float32), prefix)
        for prefix, rows in prefixed.items()
        if len(rows) >= FEWEST
    ]


def discover_kinds(usage: Usage, free: Rows, vectors: Vectors) -> Iterator[Discovery]:
    """Group the free tags by likeness, and name a group only if a name is true of it."""
    for group in _clusters(vectors[free]):
        rows = free[group]
        name = _common_word(usage, rows)
        if not name and (broader := _broader_tag(usage, rows, vectors)) is not None:
            name, rows = usage.keys[broader], rows[rows != broader]
        members = vectors[rows]
        others = unit(members.sum(axis=0) - members)
        yield Discovery(rows, np.clip(1.3 * (members * others).sum(axis=1), 0.1, 0.9), name)


def _clusters(vectors: Vectors) -> list[Rows]:
    """Cluster the best supported tags by average linkage, and add each other tag to a cluster that it is close to."""
    if len(vectors) < FEWEST:
        return []
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.spatial.distance import squareform

    core, rest = vectors[:MOST_CLUSTERED], vectors[MOST_CLUSTERED:]
    # Rounded, so that the last bits, which differ between processors, seldom decide a tie.
    distances = squareform(1 - core @ core.T, checks=False).round(3).clip(0)
    labels = fcluster(linkage(distances, "average"), 1 - LIKENESS, "distance")
    groups = [np.flatnonzero(labels == label) for label, size in Counter(labels.tolist()).items() if size >= FEWEST]
    if not groups:
        return []
    likeness = rest @ unit(np.array([core[group].sum(axis=0) for group in groups])).T
    nearest = np.where(likeness.max(axis=1) >= CLOSE, likeness.argmax(axis=1), -1)
    return [np.append(group, len(core) + np.flatnonzero(nearest == number)) for number, group in enumerate(groups)]


def _common_word(usage: Usage, rows: Rows) -> str:
    """Return the word that nearly all of the tags end with: "learning" for "deep learning" and its like."""
    endings = Counter(usage.keys[row].rpartition(" ")[2] for row in rows)
    word, times = endings.most_common(1)[0]
    return word if times >= 0.9 * len(rows) and word.isalpha() and len(word) > 2 else ""


def _broader_tag(usage: Usage, rows: Rows, vectors: Vectors) -> int | None:
    """Return a tag that is on most photos of nearly all of these, is like them, and is on little else."""
    shares = usage.shares[rows]
    under = np.bincount(shares.indices[shares.data >= 0.7], minlength=len(usage.tags))
    for row in np.flatnonzero(under >= 0.9 * len(rows)).tolist():
        others = rows[rows != row]
        broader = usage.counts[row] >= 1.5 * usage.counts[others].max()
        filled = usage.shares[[row]][:, others].sum() >= 0.5
        if len(others) >= FEWEST and broader and filled and (vectors[others] @ vectors[row]).mean() >= 0.45:
            return int(row)
    return None
