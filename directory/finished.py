"""A finished directory: its tree, its related links, and what pages need to find a group and its photos quickly."""

import hashlib
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from collection.index.arrays import Bits, Rows
from collection.index.subset import Subset
from collection.index.view import Index
from directory.tree import NONE, ROOT, Tree

# A group's photos are gathered during the request, unless its tags were given more often than this.
LARGE_GROUP = 30_000
MOST_LARGE_GROUPS = 600
ADDRESS_BYTES = 6
STAND_IN_TAGS = 2


@dataclass(frozen=True, eq=False)
class Directory:
    tree: Tree
    related: Rows  # by node, the most useful first
    addresses: NDArray[np.int64]  # by group row: the same in any build that has this group in this place
    index_name: str  # of the index that it was built from
    # The photos of each large group, hidden ones too. None, after one of its tags was hidden, until they are asked for.
    bitmaps: dict[int, Bits | None]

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
        if (bits := self.bitmaps.get(node)) is None:
            tree = self.tree
            bits = index.tagged(tree.tags_below(node) if tree.tags[node] == NONE else tree.tags[node : node + 1])
            if node in self.bitmaps:
                self.bitmaps[node] = bits
        return Subset(index, bits & index.everything.bits)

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
        numbers = np.where(kept, kept.cumsum(dtype=np.int32) - 1, NONE)
        links = numbers[self.related.items]
        alive = (links != NONE) & np.repeat(kept, self.related.lengths)
        starts = self.related.starts[np.append(kept, True)]
        related = Rows(starts - np.searchsorted(np.flatnonzero(~alive), starts), links[alive])
        lost = tree.totals((~kept).view(np.uint8))
        bitmaps = {
            numbers.item(node): None if lost[node] else bits for node, bits in self.bitmaps.items() if kept[node]
        }
        return replace(self, tree=pruned, related=related, bitmaps=bitmaps)


def finish_directory(tree: Tree, related: Rows, index: Index) -> Directory:
    uses = np.where(tree.tags == NONE, tree.totals(np.append(index.tag_counts, 0)[tree.tags]), 0)
    large = np.flatnonzero(uses > LARGE_GROUP)
    largest = large[np.argsort(-uses[large], kind="stable")[:MOST_LARGE_GROUPS]]
    bitmaps: dict[int, Bits | None] = {node: index.tagged(tree.tags_below(node)) for node in largest.tolist()}
    return Directory(tree, related, _addresses(tree, index), index.name, bitmaps)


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
