"""The navigation simulator on a million search pairs, beside the same walk written on networkx."""

import sys
from collections.abc import Iterator

import networkx as nx

from benchmarks.networkx_navigator import Navigator, graph_of
from benchmarks.report import duration, print_table, ratio, timed, verdict
from benchmarks.sites import data_folder, run_facetry
from benchmarks.workspace import TITLES, chosen_collections, collection_records
from collection.index.build import index_from_records
from directory.building.methods import network_of
from directory.building.network import Network
from directory.building.paper import bounded_tree, unbounded_tree
from directory.navigation.interface import Limits, limited_links, network_links
from directory.navigation.pairs import search_pairs
from directory.navigation.walk import FAILED, walk
from directory.tree import Tree

REFERENCE_PAIRS = 1_000  # networkx would take hours over all of them

Row = tuple[str, str, str, str, str]


def compared(what: str, ours: float, theirs: float) -> Row:
    return what, duration(ours), duration(theirs), ratio(theirs, ours), verdict("20x", theirs >= 20 * ours)


def walk_row(what: str, network: Network, tree: Tree, limits: Limits | None) -> Row:
    pairs, links = search_pairs(network), network_links(tree, network)
    links = limited_links(tree, links, limits) if limits else links
    origins, ends = tree.node_of[pairs.origins], tree.node_of[pairs.destinations]
    hops = walk(tree, links, bool(limits), origins, ends).hops.tolist()
    ours = timed(lambda: walk(tree, links, bool(limits), origins, ends))

    navigator, paths = Navigator(tree, links, bool(limits)), list[list[int]]()
    some_origins, some_ends = origins[:REFERENCE_PAIRS].tolist(), ends[:REFERENCE_PAIRS].tolist()
    theirs = timed(lambda: paths.extend(map(navigator.walk, some_origins, some_ends)))
    if [len(path) - 1 if path[-1] == end else FAILED for path, end in zip(paths, some_ends, strict=True)] != hops[
        : len(paths)
    ]:
        sys.exit(f"{what}: the two navigators disagree.")
    return compared(what, ours, theirs * len(hops) / len(paths))


def measure(name: str) -> Iterator[Row]:
    network = network_of(index_from_records(collection_records(name)))
    pairs, graph = search_pairs(network), graph_of(network.links)
    some = list(zip(pairs.origins.tolist(), pairs.destinations.tolist(), strict=True))[:REFERENCE_PAIRS]
    theirs = timed(lambda: [nx.shortest_path_length(graph, *pair) for pair in some]) * len(pairs.origins) / len(some)
    yield compared(f"Shortest paths of {len(pairs.origins):,} pairs", timed(lambda: search_pairs(network)), theirs)
    yield walk_row("Unbounded, no limits", network, unbounded_tree(network), None)
    yield walk_row("Unbounded, n = m = 20", network, unbounded_tree(network), Limits(20, 20))
    yield walk_row("Bounded, b = n = m = 20", network, bounded_tree(network, 20), Limits(20, 20))
    run_facetry(data_folder(name), "simulate_navigation", "--pairs", "1")
    seconds = run_facetry(data_folder(name), "simulate_navigation").seconds
    yield "`simulate_navigation`: all six experiments", duration(seconds), "", "", verdict("60 s", seconds <= 60)


if __name__ == "__main__":
    for collection in chosen_collections(__doc__, "tate"):
        header = (TITLES[collection], "Facetry", f"networkx, from {REFERENCE_PAIRS:,} pairs", "Faster by", "Target")
        print_table(header, list(measure(collection)))
