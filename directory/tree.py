"""A hierarchy of tags and groups, as flat arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from collection.index.arrays import Rows, Strings, offsets

NONE = -1
ROOT = 0
ROOT_LABEL = "All"


class Group(NamedTuple):
    """A category that is not a tag."""

    label: str
    named_after: Sequence[int] = ()  # the tags that the label gives away


@dataclass(frozen=True, eq=False)
class Tree:
    """Nodes are numbered in depth-first order, so `node` and everything below it is `range(node, ends[node])`."""

    parents: NDArray[np.int32]  # NONE for the root
    ends: NDArray[np.int32]
    depths: NDArray[np.int32]
    children: Rows
    tags: NDArray[np.int32]  # NONE for a group
    node_of: NDArray[np.int32]  # by tag number; NONE for a tag that is not in the tree
    groups: NDArray[np.int32]  # a group's row in `labels` and `named_after`; row 0 is the root's
    labels: Strings
    named_after: Rows

    def __len__(self) -> int:
        return len(self.parents)

    def path(self, node: int) -> list[int]:
        """Return the nodes from the root down to this one."""
        path = [node]
        while path[-1] != ROOT:
            path.append(int(self.parents[path[-1]]))
        return path[::-1]

    def anchor(self, node: int) -> int:
        """Return the node's tag, or the nearest above it, or NONE."""
        while self.tags.item(node) == NONE and node != ROOT:
            node = self.parents.item(node)
        return self.tags.item(node)

    def tags_below(self, node: int) -> NDArray[np.int32]:
        """Return the tags of this node and of all below it."""
        tags = self.tags[node : self.ends[node]]
        return np.compress(tags != NONE, tags)

    def totals(self, values: NDArray[np.integer[Any]]) -> NDArray[np.int64]:
        """Sum one value a node over each node and all below it."""
        running = offsets(values)
        return np.asarray(running[self.ends] - running[:-1])

    def keeping(self, kept: NDArray[np.bool_]) -> "Tree":
        """Return the tree of the kept nodes, the root among them. Orphans go up to their nearest kept ancestor."""
        parents = self.parents[kept][1:]
        while (lost := ~kept[parents]).any():
            parents[lost] = self.parents[parents[lost]]
        before = offsets(kept.view(np.uint8)).astype(np.int32)
        shape = _shape(np.insert(before[parents], 0, NONE), before[self.ends[kept]], self.tags[kept], len(self.node_of))
        return replace(self, **shape._asdict(), groups=self.groups[kept])


class _Shape(NamedTuple):
    parents: NDArray[np.int32]
    ends: NDArray[np.int32]
    depths: NDArray[np.int32]
    children: Rows
    tags: NDArray[np.int32]
    node_of: NDArray[np.int32]


def _children(parents: NDArray[np.int32]) -> Rows:
    order = np.argsort(parents, kind="stable")[1:]
    return Rows(offsets(np.bincount(parents[order], minlength=len(parents))), order.astype(np.int32))


def _shape(parents: NDArray[np.int32], ends: NDArray[np.int32], tags: NDArray[np.int32], tag_count: int) -> _Shape:
    size = len(parents)
    # Of the nodes before one, those that have not ended yet are its ancestors.
    depths = np.arange(size) - np.cumsum(np.bincount(ends, minlength=size + 1))[:size]
    node_of = np.full(tag_count, NONE, np.int32)
    node_of[tags[tags != NONE]] = np.flatnonzero(tags != NONE)
    return _Shape(parents, ends, depths.astype(np.int32), _children(parents), tags, node_of)


class TreeBuilder:
    """Collects nodes, parents before their children and siblings in the order in which they are shown."""

    def __init__(self, tag_count: int, root_tag: int = NONE) -> None:
        self._tag_count = tag_count
        self._parents = [NONE]
        self._tags = [root_tag]
        self._groups = {ROOT: Group(ROOT_LABEL)}

    def add_tag(self, parent: int, tag: int) -> int:
        self._parents.append(parent)
        self._tags.append(tag)
        return len(self._tags) - 1

    def add_group(self, parent: int, group: Group) -> int:
        node = self.add_tag(parent, NONE)
        self._groups[node] = group
        return node

    def finish(self) -> Tree:
        count = len(self._parents)
        sizes = [1] * count
        for node in range(count - 1, ROOT, -1):
            sizes[self._parents[node]] += sizes[node]
        numbers, next_free = [ROOT] * count, [ROOT + 1] * count
        for node in range(ROOT + 1, count):
            numbers[node] = next_free[self._parents[node]]
            next_free[self._parents[node]] += sizes[node]
            next_free[node] = numbers[node] + 1
        number = np.array(numbers, np.int32)
        order = np.argsort(number)
        parents = number[self._parents][order]
        parents[ROOT] = NONE
        ends = (number + np.array(sizes, np.int32))[order]
        groups = np.full(count, NONE, np.int32)
        groups[number[list(self._groups)]] = np.arange(len(self._groups))
        names = [group.named_after for group in self._groups.values()]
        return Tree(
            *_shape(parents, ends, np.array(self._tags, np.int32)[order], self._tag_count),
            groups=groups,
            labels=Strings.of([group.label for group in self._groups.values()]),
            named_after=Rows(
                offsets(np.array(list(map(len, names)))), np.fromiter(chain.from_iterable(names), np.int32)
            ),
        )
