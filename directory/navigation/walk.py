"""The greedy navigator: at each step it takes the visible link that the tree puts nearest to its destination.

Parents, children and siblings are at distance 1. Of equally near links it prefers one that it has not visited,
and then the first on the page. It fails when it comes to a node for the second time.
"""

from dataclasses import dataclass

import numpy as np
from numba import njit
from numpy.typing import NDArray

from collection.index.arrays import Rows
from directory.tree import NONE, ROOT, Tree

FAILED = -1
FARTHEST = 40  # the density map counts greater distances as this one


@dataclass(frozen=True)
class Walks:
    hops: NDArray[np.int32]  # by pair, or FAILED
    visits: NDArray[np.int32]  # as [node, its distance to the destination]; starts and destinations count too


@njit(cache=True, nogil=True)
def _measure(
    parents: NDArray[np.int32],
    depths: NDArray[np.int32],
    ends: NDArray[np.int32],
    destination: int,
    fork: NDArray[np.int32],
    distances: NDArray[np.int32],
) -> None:
    """Find every node's distance to the destination, and the depth of their least common ancestor."""
    for node in range(len(parents)):
        fork[node] = depths[node] if node <= destination < ends[node] else fork[parents[node]]
        up, down = depths[node] - fork[node], depths[destination] - fork[node]
        distances[node] = up + down - 1 if up and down else up + down


@njit(cache=True, nogil=True)
def _walk(
    parents: NDArray[np.int32],
    depths: NDArray[np.int32],
    ends: NDArray[np.int32],
    starts: NDArray[np.int64],
    items: NDArray[np.int32],
    breadcrumbs: bool,
    origins: NDArray[np.int32],
    destinations: NDArray[np.int32],
    hops: NDArray[np.int32],
    visits: NDArray[np.int32],
) -> None:
    size = len(parents)
    fork, distances = np.zeros(size, np.int32), np.zeros(size, np.int32)
    visitor = np.full(size, NONE, np.int64)
    # A hub has thousands of links, so its nearest ones are found once for each destination and kept in `nearest`.
    known_for = np.full(size, NONE, np.int32)
    first, last = np.zeros(size, np.int64), np.zeros(size, np.int64)
    nearest = np.empty(len(items) + 2 * size, np.int32)
    used = 0
    for pair in range(len(origins)):
        here, destination = origins[pair], destinations[pair]
        if pair == 0 or destination != destinations[pair - 1]:
            _measure(parents, depths, ends, destination, fork, distances)
            used = 0
        while visitor[here] != pair:
            visitor[here] = pair
            visits[here, min(distances[here], FARTHEST)] += 1
            if here == destination:
                break
            if known_for[here] != destination:
                known_for[here], first[here] = destination, used
                # Only two breadcrumbs can be the nearest: the one where the paths fork, and the next.
                upper = lower = NONE
                if breadcrumbs and here != ROOT:
                    upper = parents[here]
                    while depths[upper] > fork[here]:
                        upper, lower = parents[upper], upper
                least = size
                for link in range(starts[here] - 2, starts[here + 1]):
                    other = items[link] if link >= starts[here] else (lower if link == starts[here] - 1 else upper)
                    if other != NONE and distances[other] <= least:
                        if distances[other] < least:
                            least, used = distances[other], first[here]
                        nearest[used] = other
                        used += 1
                last[here] = used
            for choice in range(first[here], last[here]):
                if visitor[nearest[choice]] != pair:
                    here = nearest[choice]
                    hops[pair] += 1
                    break
        if here != destination:
            hops[pair] = FAILED


def walk(
    tree: Tree, links: Rows, breadcrumbs: bool, origins: NDArray[np.int32], destinations: NDArray[np.int32]
) -> Walks:
    """Send the navigator from each origin to its destination, both nodes, along `links`."""
    order = np.argsort(destinations, kind="stable")
    sorted_hops = np.zeros(len(order), np.int32)
    visits = np.zeros((len(tree), FARTHEST + 1), np.int32)
    # A stored tree is read-only, for which numba would compile the kernels again.
    arrays = [
        np.require(a, requirements="W") for a in (tree.parents, tree.depths, tree.ends, links.starts, links.items)
    ]
    _walk(*arrays, breadcrumbs, origins[order], destinations[order], sorted_hops, visits)
    hops = np.empty_like(sorted_hops)
    hops[order] = sorted_hops
    return Walks(hops, visits)
