"""Figures that describe a tree: how deep and wide it is, and whether its breadcrumbs are true."""

from dataclasses import dataclass

import numpy as np

from collection.index.arrays import Offsets
from directory.building.evidence import LEAST_SHARE
from directory.building.nesting import ESTABLISHED
from directory.building.network import Network
from directory.tree import NONE, ROOT, Tree


@dataclass(frozen=True)
class Shape:
    tags: int
    groups: int
    widest: int  # the most subcategories on a page
    tags_by_depth: list[int]
    depth_in_use: float  # mean clicks from the top to a tag, each tag weighed by its photos
    nested: float  # the share of the established tags that have a tag above them
    true_crumbs: float | None  # of the tags above those, the share that is on LEAST_SHARE of their photos


def shape_of(tree: Tree, network: Network) -> Shape:
    nodes = np.flatnonzero(tree.tags != NONE)
    counts, depths = network.counts[tree.tags[nodes]], tree.depths[nodes]
    established = nodes[counts >= ESTABLISHED]
    crumbs = tree.depths[established] - _groups_above(tree)[established]

    true = 0
    for node in established.tolist():
        tag = tree.tags.item(node)
        links = slice(*network.links.starts[tag : tag + 2])
        often = tree.node_of[network.links.items[links][network.shared[links] >= LEAST_SHARE * network.counts[tag]]]
        true += int(np.count_nonzero((often < node) & (node < tree.ends[often])))
    return Shape(
        tags=len(nodes),
        groups=int(np.count_nonzero(tree.tags[ROOT + 1 :] == NONE)),
        widest=int(tree.children.lengths.max()),
        tags_by_depth=np.bincount(depths).tolist(),
        depth_in_use=float(depths @ counts.astype(np.float64) / max(counts.sum(), 1)),
        nested=float(np.count_nonzero(crumbs) / max(len(established), 1)),
        true_crumbs=float(true / crumbs.sum()) if crumbs.any() else None,
    )


def _groups_above(tree: Tree) -> Offsets:
    groups = np.flatnonzero(tree.tags == NONE)
    size = len(tree) + 1
    return np.cumsum(np.bincount(groups + 1, minlength=size) - np.bincount(tree.ends[groups], minlength=size))
