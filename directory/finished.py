"""A finished directory: its tree, its related links, and what pages need to find a group and its photos quickly."""

import hashlib
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from collection.index.arrays import Bits, Numbers, Rows, offsets
from collection.index.subset import Subset
from collection.index.view import Index
from directory.tree import NONE, ROOT, Tree

# A group's photos are gathered during the request, unless its tags were given more often than this.
LARGE_GROUP = 50_000
MOST_LARGE_GROUPS = 600
ADDRESS_BYTES = 6
STAND_IN_TAGS = 2


@dataclass(frozen=True, eq=False)
class Directory:
    tree: Tree
    related: Rows  # by node, the most useful first
    addresses: NDArray[np.int64]  # by group row: the same in any build that has this group in this place
    index_name: str  # of the index that `bitmaps` hold for
    bitmaps: dict[int, Bits]  # the photos of the large groups, by node

    def label(self, node: int, index: Index) -> str:
        tree = self.tree
        if (tag := tree.tags.item(node)) != NONE:
            return index.tag_names[tag]
        row = tree.groups.item(node)
        if index.tag_counts[tree.named_after[row]].all():
            return tree.labels[row]
        # The label would give away a hidden tag, so until the next build its commonest tags stand in.
        return ", ".join([*(index.tag_names[tag] for tag in np.sort(tree.tags_below(node))[:STAND_IN_TAGS]), "…"])

    def photos(self, node: int, index: Index) -> Subset:
        """Return a tag's photos, or those of any tag below a group."""
        if node in self.bitmaps:
            return Subset(index, self.bitmaps[node])
        tags = self.tree.tags_below(node) if self.tree.tags[node] == NONE else self.tree.tags[node : node + 1]
        return Subset(index, index.tagged(tags) & index.everything.bits)

    def address(self, node: int) -> str:
        return f"{self.addresses[self.tree.groups[node]]:0{2 * ADDRESS_BYTES}x}"

    def find_group(self, address: str) -> int | None:
        try:
            rows = np.flatnonzero(self.addresses == int(address[: 2 * ADDRESS_BYTES + 1], 16))
        except ValueError:
            return None
        nodes = np.flatnonzero(self.tree.groups == rows[0]) if len(rows) else rows
        return int(nodes[0]) if len(nodes) else None

    def as_seen_in(self, index: Index) -> "Directory":
        """Return the directory without the tags that were hidden since it was built, and the groups left empty."""
        if index.name == self.index_name:
            return self
        tree = self.tree
        visible = np.append(index.tag_counts > 0, False)[tree.tags]
        kept = visible | ((tree.tags == NONE) & (tree.totals(visible.view(np.uint8)) > 0))
        kept[ROOT] = True
        # The paper's root is a tag. If that is hidden, the root stays as a plain group.
        pruned = replace(tree, tags=np.where(visible, tree.tags, NONE)).keeping(kept)
        links = self.related.take(np.flatnonzero(kept))
        alive = kept[links.items]
        numbers: Numbers = offsets(kept.view(np.uint8)).astype(np.int32)
        related = Rows(offsets(alive.view(np.uint8))[links.starts], numbers[links.items[alive]])
        return replace(self, tree=pruned, related=related, bitmaps={})


def finish_directory(tree: Tree, related: Rows, index: Index) -> Directory:
    directory = Directory(tree, related, _addresses(tree, index), index.name, {})
    uses = np.where(tree.tags == NONE, tree.totals(np.append(index.tag_counts, 0)[tree.tags]), 0)
    large = np.flatnonzero(uses > LARGE_GROUP)
    largest = large[np.argsort(-uses[large], kind="stable")[:MOST_LARGE_GROUPS]]
    return replace(directory, bitmaps={int(node): directory.photos(node, index).bits for node in largest})


def _addresses(tree: Tree, index: Index) -> NDArray[np.int64]:
    """Hash each group's labels from the nearest tag above. In the clear, they could give away a hidden tag."""
    addresses = [0] * len(tree.labels)
    for node in np.flatnonzero(tree.groups != NONE)[1:].tolist():
        parent, row = tree.parents.item(node), tree.groups.item(node)
        tag = tree.tags.item(parent)
        above = addresses[tree.groups.item(parent)] if tag == NONE else index.tag_keys[tag]
        digest = hashlib.blake2b(repr((above, tree.labels[row])).encode(), digest_size=ADDRESS_BYTES).digest()
        addresses[row] = int.from_bytes(digest)
    return np.array(addresses, np.int64)
