"""The hierarchies of Helic and Strohmaier, "Building Directories for Social Tagging Systems" (CIKM 2011).

Tags are taken from the most central to the least, and each goes under the most similar tag that is already there.
Of two equally similar tags the more central wins, and of two equally central ones the more used.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from directory.building.distances import closeness
from directory.building.network import Network
from directory.options import Variant
from directory.tree import NONE, ROOT, Group, Tree, TreeBuilder


@njit(cache=True, nogil=True)
def _attach(
    starts: NDArray[np.int64],
    items: NDArray[np.int32],
    shared: NDArray[np.int32],
    scale: NDArray[np.float64],
    rank: NDArray[np.int32],
    tags: NDArray[np.int32],
    arrival: NDArray[np.int32],
    places: int,
) -> NDArray[np.int32]:
    """Give each of `tags` in turn its parent: the most similar neighbour that arrived earlier and has a free place."""
    taken = np.zeros(len(rank), np.int64)
    parents = np.full(len(tags), NONE, np.int32)
    for turn, tag in enumerate(tags):
        best, most = NONE, 0.0
        for link in range(starts[tag], starts[tag + 1]):
            other = items[link]
            if arrival[other] < arrival[tag] and taken[other] < places:
                # Squared, so that equal cosines are equal numbers. The tag's own count is the same for all.
                similarity = float(shared[link]) ** 2 / scale[other]
                if similarity > most or (similarity == most and rank[other] < rank[best]):
                    best, most = other, similarity
        parents[turn] = best
        if best != NONE:
            taken[best] += 1
    return parents


class _Ranking:
    """The tags by falling centrality, and the similarity that goes with it."""

    def __init__(self, network: Network, variant: Variant) -> None:
        cosine = variant is Variant.COSINE
        centrality = closeness(network) if cosine else network.degrees
        tags = network.tags
        self.order = tags[np.argsort(-centrality[tags], kind="stable")]
        self._rank = np.zeros(len(network.counts), np.int32)
        self._rank[self.order] = np.arange(len(tags))
        self._scale = network.counts.astype(np.float64) if cosine else np.ones(len(network.counts))
        self._network = network

    def attach(self, tags: NDArray[np.int32], arrival: NDArray[np.int32], places: int) -> list[int]:
        links, shared = self._network.links, self._network.shared
        found = _attach(links.starts, links.items, shared, self._scale, self._rank, tags, arrival, places)
        return list(found.tolist())

    def forest(self, places: int) -> dict[int, int]:
        """Return each tag's parent or NONE, most central tag first, with at most `places` tags under any."""
        parents = self.attach(self.order, self._rank, places)
        return dict(zip(self.order.tolist(), parents, strict=True))


def unbounded_tree(network: Network, variant: Variant = Variant.COOCCURRENCE) -> Tree:
    """Return the hierarchy of section 3.2. A tag with no neighbour in the tree yet goes under the root."""
    forest = _Ranking(network, variant).forest(places=len(network.counts))
    root = next(iter(forest), NONE)
    builder = TreeBuilder(len(network.counts), root)
    node_of = {root: ROOT}
    for tag, parent in forest.items():
        if tag != root:
            node_of[tag] = builder.add_tag(node_of.get(parent, ROOT), tag)
    return builder.finish()


class _MainTree:
    """The tree that the second pass grows, with its nested misc categories."""

    def __init__(self, tag_count: int, branching: int, members: list[int], forest: dict[int, int]) -> None:
        self.builder = TreeBuilder(tag_count, members[0])
        self._branching, self._forest = branching, forest
        self._node_of: dict[int, int] = {}
        self._taken: dict[int, int] = {}
        self._deepest_misc: dict[int, tuple[int, int]] = {}  # by tag: its node and level
        self._copy(ROOT, members)

    def _add(self, parent: int, tag: int) -> int:
        self._taken[parent] = self._taken.get(parent, 0) + 1
        return self.builder.add_tag(parent, tag)

    def _copy(self, root_node: int, members: list[int]) -> None:
        self._node_of[members[0]] = root_node
        for tag in members[1:]:
            self._node_of[tag] = self._add(self._node_of[self._forest[tag]], tag)

    def graft(self, host: int, members: list[int]) -> None:
        place, level = self._deepest_misc.get(host, (self._node_of[host], 0))
        if self._taken.get(place, 0) == self._branching - 1:
            place = self.builder.add_group(place, Group(f"misc {level + 1}" if level else "misc"))
            self._deepest_misc[host] = place, level + 1
        self._copy(self._add(place, members[0]), members)


def bounded_tree(network: Network, branching: int, variant: Variant = Variant.COOCCURRENCE) -> Tree:
    """Return the two-pass hierarchy of section 5, in which no node has more than `branching` children.

    Where figure 5 and the text differ this follows the text: a node's last free place goes to its misc category.
    A tree that has joined the main tree is part of it, and can take later ones.
    """
    tag_count = len(network.counts)
    ranking = _Ranking(network, variant)
    forest = ranking.forest(places=branching - 1)
    if not forest:
        return TreeBuilder(tag_count).finish()

    root_of: dict[int, int] = {}
    trees: dict[int, list[int]] = {}
    for tag, parent in forest.items():
        root_of[tag] = root_of.get(parent, tag)
        trees.setdefault(root_of[tag], []).append(tag)
    largest, *others = sorted(trees.values(), key=len, reverse=True)

    arrival = np.zeros(tag_count, np.int32)
    for turn, members in enumerate(others, 1):
        arrival[members] = turn
    # A tag of the main tree always has a place, if only in its misc category.
    hosts = ranking.attach(np.array([members[0] for members in others], np.int32), arrival, tag_count)
    main = _MainTree(tag_count, branching, largest, forest)
    for host, members in zip(hosts, others, strict=True):
        main.graft(largest[0] if host == NONE else host, members)
    return main.builder.finish()
