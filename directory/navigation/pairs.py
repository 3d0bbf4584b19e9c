"""The search pairs of section 3.3: distinct pairs of low-degree tags from the connected component."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from collection.errors import Refused
from directory.building.distances import shortest_paths
from directory.building.network import Network, largest_component

PAPER_PAIRS = 1_000_000
PAPER_DEGREE = 5
MOST_PAIRS = 20_000_000
# Each destination costs a pass over the network, so the pairs share a random sample of this many.
DESTINATIONS = 2048


@dataclass(frozen=True)
class Pairs:
    origins: NDArray[np.int32]
    destinations: NDArray[np.int32]
    shortest: NDArray[np.int32]  # links on a shortest path in the tag network
    candidates: int  # the tags that the pairs were drawn from
    degree: int  # none of which has more links than this


def search_pairs(network: Network, count: int = PAPER_PAIRS, degree: int | None = None, seed: int = 0) -> Pairs:
    """Draw `count` ordered pairs of tags with at most `degree` links, or all such pairs if there are fewer.

    Without a `degree` it is the paper's, or in a network too dense for that, the least that gives a pair.
    """
    component = largest_component(network)
    degrees = network.degrees[component]
    if len(component) < 2:
        raise Refused("There is nothing to navigate: no two tags share a photo.")
    degree = degree or max(PAPER_DEGREE, int(np.partition(degrees, 1)[1]))
    candidates = component[degrees <= degree]
    if len(candidates) < 2:
        raise Refused(f"Fewer than two connected tags have a degree of {degree} or less. Allow a higher degree.")

    chance = np.random.default_rng(seed)
    others = len(candidates) - 1
    ends = chance.permutation(len(candidates))[: max(DESTINATIONS, -(-count // others))]
    drawn = chance.choice(len(ends) * others, min(count, len(ends) * others), replace=False)
    end, start = ends[drawn // others], drawn % others
    origins, destinations = candidates[start + (start >= end)], candidates[end]
    return Pairs(origins, destinations, shortest_paths(network, origins, destinations), len(candidates), degree)
