"""What the paper measures of many walks: success, stretch, visits to the core, and the density of paths."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from collection.index.arrays import Rows
from directory.building.network import Network
from directory.navigation.pairs import Pairs
from directory.navigation.walk import FAILED, walk
from directory.tree import NONE, ROOT, Tree

CORES = (1, 5, 10)  # the percentages of the tags, by falling degree, of the paper's table 2
DEGREE_BANDS = np.unique(np.rint(2 ** (np.arange(63) / 2)).astype(np.int64))  # where each row of the density map starts


class Rates(NamedTuple):
    pairs: int
    success: float
    hops: float | None  # the mean of the walks that arrived, if any did
    stretch: float | None  # their hops over their shortest paths


@dataclass(frozen=True)
class Outcome:
    overall: Rates
    by_shortest_path: dict[int, Rates]
    root_visits: float  # shares of all visits
    core_visits: dict[int, float]  # by percentage in CORES
    density: list[list[int]]  # visits to tags as [band of degree][distance to the destination]


def _rates(hops: NDArray[np.int32], shortest: NDArray[np.int32]) -> Rates:
    arrived = hops != FAILED
    if not arrived.any():
        return Rates(len(hops), 0.0, None, None)
    mean = float(hops[arrived].mean())
    return Rates(len(hops), float(arrived.mean()), mean, mean / float(shortest[arrived].mean()))


def navigate(tree: Tree, links: Rows, breadcrumbs: bool, network: Network, pairs: Pairs) -> Outcome:
    """Walk every pair and sum up."""
    walks = walk(tree, links, breadcrumbs, tree.node_of[pairs.origins], tree.node_of[pairs.destinations])
    lengths = {int(length): pairs.shortest == length for length in np.unique(pairs.shortest)}

    nodes = np.flatnonzero(tree.tags != NONE)
    degrees = network.degrees[tree.tags[nodes]]
    shares = walks.visits.sum(axis=1) / walks.visits.sum()
    by_degree = shares[nodes[np.lexsort((tree.tags[nodes], -degrees))]]

    bands = np.searchsorted(DEGREE_BANDS[1:], degrees, side="right")
    density = np.stack([np.bincount(bands, column) for column in walks.visits[nodes].T], axis=1).astype(np.int64)
    return Outcome(
        overall=_rates(walks.hops, pairs.shortest),
        by_shortest_path={length: _rates(walks.hops[own], pairs.shortest[own]) for length, own in lengths.items()},
        root_visits=float(shares[ROOT]),
        core_visits={core: float(by_degree[: -(-len(nodes) * core // 100)].sum()) for core in CORES},
        density=density[:, : np.flatnonzero(density.any(axis=0))[-1] + 1].tolist(),
    )
