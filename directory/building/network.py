"""The tag-to-tag network: two tags are linked if they share a photo (Helic and Strohmaier, section 2.2)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from collection.index.arrays import Rows, offsets

# A photo links every pair of its tags, so one with 20,000 of them would fill the memory.
MOST_LINKED_TAGS = 500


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
    """Link the MOST_LINKED_TAGS most used tags of each photo, which in any ordinary collection are all."""
    counts = np.bincount(photo_tags.items, minlength=tag_count).astype(np.int32)
    if (lengths := photo_tags.lengths).max(initial=0) > MOST_LINKED_TAGS:
        places = np.arange(len(photo_tags.items)) - np.repeat(photo_tags.starts[:-1], lengths)
        photo_tags = Rows(offsets(np.minimum(lengths, MOST_LINKED_TAGS)), photo_tags.items[places < MOST_LINKED_TAGS])
    incidence = photo_tags.matrix(tag_count)
    together = incidence.T.tocsr() @ incidence
    together.sort_indices()
    # In place: the matrix is by far the largest thing that a build holds.
    if len(used := np.flatnonzero(together.diagonal())):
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
