"""The paper's navigator written plainly on networkx: the tests' reference, and the simulator's yardstick."""

from collections.abc import Iterable

import networkx as nx

from collection.index.arrays import Rows
from directory.tree import ROOT, Tree


def graph_of(links: Rows) -> nx.DiGraph:
    return nx.from_dict_of_lists({node: links[node].tolist() for node in range(len(links))}, nx.DiGraph)


class Navigator:
    def __init__(self, tree: Tree, links: Rows, breadcrumbs: bool) -> None:
        self.graph, self.breadcrumbs = graph_of(links), breadcrumbs
        self.paths: dict[int, list[int]] = nx.single_source_shortest_path(graph_of(tree.children), ROOT)

    def distance(self, one: int, other: int) -> int:
        """Parents, children and siblings are at 1: going up and coming down again share a step."""
        shared = 0
        for mine, theirs in zip(self.paths[one], self.paths[other], strict=False):
            if mine != theirs:
                break
            shared += 1
        up, down = len(self.paths[one]) - shared, len(self.paths[other]) - shared
        return up + down - 1 if up and down else up + down

    def walk(self, here: int, destination: int) -> list[int]:
        """Return the nodes visited, which end with the destination unless the walk failed."""
        visited = {here: None}
        while here != destination:
            links: Iterable[int] = [*self.paths[here][:-1] * self.breadcrumbs, *self.graph[here]]
            here = min(links, key=lambda link: (self.distance(link, destination), link in visited), default=here)
            if here in visited:
                break
            visited[here] = None
        return list(visited)
