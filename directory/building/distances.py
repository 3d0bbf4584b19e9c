"""Shortest paths and closeness in the tag network, by breadth-first search from 64 tags at once."""

from collections.abc import Iterator

import numpy as np
from numba import njit
from numpy.typing import NDArray

from directory.building.network import Network

UNREACHED = -1
BATCH = 64  # one bit of a word for each search
# Closeness is exact while its searches read fewer links than this in all, which takes a few seconds.
CLOSENESS_BUDGET = 400_000_000
FEWEST_PIVOTS = 256


@njit(cache=True, nogil=True)
def _search(
    starts: NDArray[np.int64], items: NDArray[np.int32], sources: NDArray[np.int32], distances: NDArray[np.int32]
) -> None:
    size = len(starts) - 1
    seen = np.zeros(size, np.uint64)
    front = np.zeros(size, np.uint64)
    fresh = np.zeros(size, np.uint64)
    everyone = np.uint64(0)
    for search, source in enumerate(sources):
        bit = np.uint64(1) << np.uint64(search)
        everyone |= bit
        seen[source] |= bit
        front[source] |= bit
        distances[source, search] = 0
    distance, moving = 0, True
    while moving:
        distance, moving = distance + 1, False
        for tag in range(size):
            arrived = np.uint64(0)
            if seen[tag] != everyone:
                for link in range(starts[tag], starts[tag + 1]):
                    arrived |= front[items[link]]
                arrived &= ~seen[tag]
            fresh[tag] = arrived
            if arrived:
                moving = True
                seen[tag] |= arrived
                for search in range(len(sources)):
                    if (arrived >> np.uint64(search)) & np.uint64(1):
                        distances[tag, search] = distance
        front, fresh = fresh, front


def _batches(network: Network, sources: NDArray[np.int32]) -> Iterator[tuple[int, NDArray[np.int32]]]:
    """Yield where each batch starts among the sources, and its distances as [tag, source]."""
    for first in range(0, len(sources), BATCH):
        batch = sources[first : first + BATCH]
        distances = np.full((len(network.counts), len(batch)), UNREACHED, np.int32)
        _search(network.links.starts, network.links.items, batch, distances)
        yield first, distances


def shortest_paths(network: Network, origins: NDArray[np.int32], destinations: NDArray[np.int32]) -> NDArray[np.int32]:
    """Return the links on a shortest path for each pair, or UNREACHED. The cost grows with distinct destinations."""
    sources, source_of = np.unique(destinations, return_inverse=True)
    lengths = np.empty(len(origins), np.int32)
    for first, distances in _batches(network, sources):
        pairs = np.flatnonzero((source_of >= first) & (source_of < first + BATCH))
        lengths[pairs] = distances[origins[pairs], source_of[pairs] - first]
    return lengths


def closeness(network: Network, pivots: int | None = None) -> NDArray[np.float64]:
    """Return each tag's closeness centrality, scaled by the share of tags it reaches (Wasserman and Faust).

    On a large network it is estimated from the distances to a fixed random sample of `pivots` tags.
    """
    sources = network.tags
    pivots = pivots or max(FEWEST_PIVOTS, BATCH * CLOSENESS_BUDGET // max(len(network.links.items), 1))
    if len(sources) > pivots:
        sources = np.random.default_rng(0).choice(sources, pivots, replace=False)
    reached, total = np.zeros((2, len(network.counts)))
    for _, distances in _batches(network, sources):
        reached += np.count_nonzero(distances > 0, axis=1)
        total += np.maximum(distances, 0).sum(axis=1)
    others = np.full(len(total), len(sources))
    others[sources] -= 1
    return np.asarray(reached**2 / np.maximum(total * others, 1))
