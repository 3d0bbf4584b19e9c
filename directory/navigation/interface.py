"""Which links the navigator sees at each node (Helic and Strohmaier, sections 2.3 and 4.2)."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from collection.index.arrays import Rows, offsets
from directory.building.network import Network
from directory.tree import NONE, Tree


class Related(StrEnum):
    """The two ways to read what the paper means by a related category."""

    SIBLINGS = "siblings"  # its footnote 4: a linked node with the same parent
    NEIGHBOURS = "neighbours"  # any linked node that is not a subcategory


@dataclass(frozen=True)
class Limits:
    """A page with breadcrumbs, n subcategories and m related categories. None is no limit."""

    subcategories: int | None = None
    related: int | None = None
    reading: Related = Related.SIBLINGS

    def __str__(self) -> str:
        limits = {"n": self.subcategories, "m": self.related}
        return ", ".join(f"{name} = {limit}" for name, limit in limits.items() if limit is not None)


def network_links(tree: Tree, network: Network) -> Rows:
    """Return the network over the tree's nodes, with each group linked to its parent, siblings and children."""
    from scipy.sparse import csr_array, diags_array

    size, tag_count = len(tree), len(network.counts)
    nodes = np.flatnonzero(tree.tags != NONE).astype(np.int32)
    placed = csr_array((np.ones(len(nodes), bool), (nodes, tree.tags[nodes])), shape=(size, tag_count))
    links = placed @ network.links.matrix(tag_count).astype(bool) @ placed.T
    down = tree.children.matrix(size).astype(bool)
    groups = diags_array(tree.tags == NONE, dtype=bool)
    of_groups = groups @ down + groups @ down.T + groups @ down.T @ down > groups
    return _rows(links + of_groups + of_groups.T)


def page_links(tree: Tree, related: Rows) -> Rows:
    """Return the subcategories and related categories of the site's own pages."""
    return _rows(tree.children.matrix(len(tree)) + related.matrix(len(tree)))


def limited_links(tree: Tree, links: Rows, limits: Limits, seed: int = 0) -> Rows:
    """Return what the limits leave of the tree and of its `network_links`. Each page is drawn at random, once."""
    nodes = links.row_of_items()
    their_parents = tree.parents[links.items]
    related = their_parents == tree.parents[nodes] if limits.reading is Related.SIBLINGS else their_parents != nodes
    all_related = Rows(np.searchsorted(np.flatnonzero(related), links.starts), links.items[related])
    subcategories = _drawn(tree.children, limits.subcategories, seed)
    return _rows(subcategories.matrix(len(tree)) + _drawn(all_related, limits.related, seed + 1).matrix(len(tree)))


def _rows(matrix: Any) -> Rows:
    return Rows.of(matrix.tocsr().sorted_indices())


def _drawn(rows: Rows, limit: int | None, seed: int) -> Rows:
    if limit is None:
        return rows
    starts = offsets(np.minimum(rows.lengths, limit))
    chances = np.random.default_rng(seed).random(len(rows.items), np.float32)
    return Rows(starts, rows.items[_choose(np.array(rows.starts), limit, chances)])


@njit(cache=True, nogil=True)
def _choose(starts: NDArray[np.int64], limit: int, chances: NDArray[np.float32]) -> NDArray[np.bool_]:
    """Mark `limit` items of each row, every choice as likely as any other (Knuth's selection sampling)."""
    chosen = np.zeros(len(chances), np.bool_)
    for row in range(len(starts) - 1):
        wanted = limit
        for item in range(starts[row], starts[row + 1]):
            if float(chances[item]) * (starts[row + 1] - item) < wanted:
                chosen[item] = True
                wanted -= 1
    return chosen
