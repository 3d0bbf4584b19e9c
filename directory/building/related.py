"""Each page's related categories: cross-links to other branches, siblings, and ways into the largest dimensions."""

from collections import defaultdict
from itertools import islice

import numpy as np
from numba import njit
from numpy.typing import NDArray

from collection.index.arrays import Numbers, Offsets, Rows, offsets
from directory.building.network import Network
from directory.tree import NONE, ROOT, Tree

Scores = NDArray[np.float64]


@njit(cache=True, nogil=True)
def _cross_link(
    starts: Offsets, items: Numbers, shared: Numbers, appeal: Scores, node_of: Numbers, ends: Numbers, table: Numbers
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
def _fill(parents: Numbers, ends: Numbers, starts: Offsets, children: Numbers, exits: Numbers, table: Numbers) -> None:
    """Go on in each row with the node's siblings, and end it with the exits that the node is not below."""
    listed_by = np.zeros(len(parents), np.int64)
    for node in range(ROOT + 1, len(parents)):
        listed_by[node], filled = node, 0
        while filled < table.shape[1] and table[node, filled] != NONE:
            listed_by[table[node, filled]] = node
            filled += 1
        room = table.shape[1]
        for other in exits:
            room -= listed_by[other] != node and not other < node < ends[other]
        for other in children[starts[parents[node]] : starts[parents[node] + 1]]:
            if filled < room and listed_by[other] != node:
                table[node, filled], listed_by[other] = other, node
                filled += 1
        for other in exits:
            if listed_by[other] != node and not other < node < ends[other]:
                table[node, filled] = other
                filled += 1


def _filled(tree: Tree, table: Numbers, exits: Numbers) -> Rows:
    _fill(tree.parents, tree.ends, tree.children.starts, tree.children.items, exits, table)
    filled = table != NONE
    return Rows(offsets(filled.sum(axis=1)), table[filled])


def siblings(tree: Tree, limit: int) -> Rows:
    """Return the paper's related categories: the first `limit` other children of each node's parent."""
    return _filled(tree, np.full((len(tree), limit), NONE, np.int32), np.zeros(0, np.int32))


def useful_links(tree: Tree, network: Network, appeal: Scores, kinds: dict[int, int], limit: int) -> Rows:
    """Return up to half of `limit` cross-links a node, a quarter of the largest top categories, and siblings between.

    A tag links to the tags with which it shares most photos, each photo counting that tag's `appeal`.
    A group, whose kind is in `kinds`, links to the largest groups of its kind elsewhere.
    """
    table, sizes = np.full((len(tree), limit), NONE, np.int32), tree.ends - np.arange(len(tree))
    if width := (limit + 1) // 2:
        cross = np.full((len(tree), width), NONE, np.int32)
        _cross_link(network.links.starts, network.links.items, network.shared, appeal, tree.node_of, tree.ends, cross)
        namesakes = defaultdict(list)
        for node in sorted(kinds, key=lambda node: -sizes[node]):
            namesakes[kinds[node]].append(node)
        for node, kind in kinds.items():
            apart = (other for other in namesakes[kind] if tree.ends[min(node, other)] <= max(node, other))
            others = list(islice(apart, width))
            cross[node, : len(others)] = others
        table[:, :width] = cross
    top = tree.children[ROOT]
    return _filled(tree, table, top[np.argsort(-sizes[top], kind="stable")[: limit // 4]])
