"""The paper's experiments (figures 2, 3 and 6), with this site's own directory beside them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from collection.index.arrays import Offsets, Rows
from collection.progress import Progress, silent
from directory.building.network import Network
from directory.building.paper import bounded_tree, unbounded_tree
from directory.navigation.interface import Limits, limited_links, network_links, page_links
from directory.navigation.measures import Outcome, navigate
from directory.navigation.pairs import Pairs
from directory.options import DirectoryOptions
from directory.tree import Tree


@dataclass(frozen=True)
class Trial:
    hierarchy: str
    limits: str
    outcome: Outcome
    children: Offsets  # how many each of the tree's nodes has


def paper_trials(
    network: Network, pairs: Pairs, options: DirectoryOptions, limits: Limits, seed: int, progress: Progress = silent
) -> list[Trial]:
    """Walk the unbounded hierarchy with no limit, with each and with both, and then the bounded one with both."""
    only_m = Limits(None, limits.related, limits.reading)
    only_n = Limits(limits.subcategories, None, limits.reading)
    bounded = partial(bounded_tree, branching=options.branching)
    plan: list[tuple[str, Callable[..., Tree], list[Limits | None]]] = [
        ("unbounded", unbounded_tree, [None, only_m, only_n, limits]),
        (f"bounded (b = {options.branching})", bounded, [limits]),
    ]
    trials: list[Trial] = []
    for hierarchy, build, pages in plan:
        tree = build(network, variant=options.variant)
        links = network_links(tree, network)
        for page in pages:
            progress("Navigating", len(trials), sum(len(step[2]) for step in plan))
            visible = limited_links(tree, links, page, seed) if page else links
            outcome = navigate(tree, visible, bool(page), network, pairs)
            trials.append(Trial(hierarchy, str(page or "no limits"), outcome, tree.children.lengths))
    return trials


def site_trial(hierarchy: str, tree: Tree, related: Rows, network: Network, pairs: Pairs) -> Trial:
    """Walk a directory by the very links that its pages show."""
    outcome = navigate(tree, page_links(tree, related), True, network, pairs)
    return Trial(hierarchy, "its own pages", outcome, tree.children.lengths)
