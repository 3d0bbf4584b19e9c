"""The tag-to-tag network: two tags are linked if they share a photo (Helic and Strohmaier, section 2.2)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from collection.index.arrays import Rows


@dataclass(frozen=True, eq=False)
class Network:
    """Arrays run over tag numbers. A tag without photos keeps its number, and has no links."""

    links: Rows
    shared: NDArray[np.int32]  # beside `links.items`: the photos that the two tags have in common
    counts: NDArray[np.int32]  # each tag's photos

    @property
    def tags(self) -> NDArray[np.int32]:
        """The tags that have photos."""
        return np.flatnonzero(self.counts).astype(np.int32)

    @property
    def degrees(self) -> NDArray[np.int64]:
        return self.links.lengths


def tag_network(photo_tags: Rows, tag_count: int) -> Network:
    incidence = photo_tags.matrix(tag_count)
    together = incidence.T.tocsr() @ incidence
    together.sort_indices()
    counts = together.diagonal().astype(np.int32)
    # In place: the matrix is by far the largest thing that a build holds.
    if len(used := np.flatnonzero(counts)):
        together[used, used] = 0
        together.eliminate_zeros()
    return Network(Rows.of(together), together.data, counts)


def largest_component(network: Network) -> NDArray[np.int32]:
    """Return the tags of what the paper calls the connected component."""
    from scipy.sparse.csgraph import connected_components

    if not len(tags := network.tags):
        return tags
    graph = network.links.matrix(len(network.counts))
    # The links are symmetric, so the strong components are the weak ones, and need no transposed copy.
    component = connected_components(graph, connection="strong")[1][tags]
    return np.asarray(tags[component == np.bincount(component).argmax()])
