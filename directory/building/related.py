"""Each page's related categories: cross-links to other branches first, then siblings."""

from collections import defaultdict
from itertools import islice

import numpy as np
from numba import njit
from numpy.typing import NDArray

from collection.index.arrays import Rows, offsets
from directory.building.network import Network
from directory.tree import NONE, ROOT, Tree


@njit(cache=True, nogil=True)
def _cross_link(
    starts: NDArray[np.int64],
    items: NDArray[np.int32],
    shared: NDArray[np.int32],
    appeal: NDArray[np.float64],
    node_of: NDArray[np.int32],
    ends: NDArray[np.int32],
    table: NDArray[np.int32],
) -> None:
    """Fill each tag's row of the table with its best neighbours that are neither above nor below it."""
    scores = np.zeros(table.shape[1])
    for tag, node in enumerate(node_of):
        scores[:] = 0
        for link in range(starts[tag], starts[tag + 1]):
            score, place = shared[link] * appeal[items[link]], len(scores) - 1
            if score <= scores[place]:
                continue
            other = node_of[items[link]]
            if other < node < ends[other] or node < other < ends[node]:
                continue
            while place and scores[place - 1] < score:
                scores[place], table[node, place] = scores[place - 1], table[node, place - 1]
                place -= 1
            scores[place], table[node, place] = score, other


@njit(cache=True, nogil=True)
def _add_siblings(
    parents: NDArray[np.int32], starts: NDArray[np.int64], children: NDArray[np.int32], table: NDArray[np.int32]
) -> None:
    listed_by = np.zeros(len(parents), np.int64)
    for node in range(ROOT + 1, len(parents)):
        listed_by[node], filled = node, 0
        while filled < table.shape[1] and table[node, filled] != NONE:
            listed_by[table[node, filled]] = node
            filled += 1
        for sibling in children[starts[parents[node]] : starts[parents[node] + 1]]:
            if filled < table.shape[1] and listed_by[sibling] != node:
                table[node, filled] = sibling
                filled += 1


def _with_siblings(tree: Tree, table: NDArray[np.int32]) -> Rows:
    _add_siblings(tree.parents, tree.children.starts, tree.children.items, table)
    filled = table != NONE
    return Rows(offsets(filled.sum(axis=1)), table[filled])


def siblings(tree: Tree, limit: int) -> Rows:
    """Return the paper's related categories: the first `limit` other children of each node's parent."""
    return _with_siblings(tree, np.full((len(tree), limit), NONE, np.int32))


def useful_links(tree: Tree, network: Network, appeal: NDArray[np.float64], kinds: dict[int, int], limit: int) -> Rows:
    """Return up to half of `limit` cross-links a node, and siblings for the rest.

    A tag links to the tags with which it shares most photos, each photo counting that tag's `appeal`.
    A group, whose kind is in `kinds`, links to the largest groups of its kind elsewhere.
    """
    table = np.full((len(tree), limit), NONE, np.int32)
    if width := (limit + 1) // 2:
        cross = np.full((len(tree), width), NONE, np.int32)
        _cross_link(network.links.starts, network.links.items, network.shared, appeal, tree.node_of, tree.ends, cross)
        namesakes = defaultdict(list)
        for node in sorted(kinds, key=lambda node: (-len(tree.tags_below(node)), node)):
            namesakes[kinds[node]].append(node)
        for node, kind in kinds.items():
            apart = (other for other in namesakes[kind] if tree.ends[min(node, other)] <= max(node, other))
            others = list(islice(apart, width))
            cross[node, : len(others)] = others
        table[:, :width] = cross
    return _with_siblings(tree, table)
