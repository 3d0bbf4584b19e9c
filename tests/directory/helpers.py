"""Small collections for the directory's tests, and a checker for any tree."""

from itertools import combinations

import networkx as nx
from hypothesis import strategies as st

from collection.index.build import index_from_records
from collection.records import Record
from directory.tree import NONE, ROOT

# Few tags in all, so that they meet often; the low numbers are drawn most, as in real tagging.
TAG = st.builds(min, st.integers(0, 24), st.integers(0, 24)).map("t{}".format)
PHOTOS = st.lists(st.lists(TAG, max_size=4, unique=True), max_size=40)

CITIES = {
    "italy": ["rome", "pisa", "florence", "venice"],
    "france": ["paris", "lyon", "marseille"],
    "spain": ["madrid"],
}
ANIMALS = ["tiger", "lion", "zebra", "giraffe"]


def records_of(photos):
    return [Record(str(number), tags) for number, tags in enumerate(photos)]


def index_of(photos):
    return index_from_records(records_of(photos))


def travels():
    """Twelve people's photos of cities within countries, in any year, and of animals from nowhere in particular."""
    subjects = [[country, city] for country, cities in CITIES.items() for city in cities] + [[a] for a in ANIMALS]
    records = []
    for subject in subjects:
        for person in range(12):
            tags = [*subject, str(2010 + person % 6)] + ["towerofpisa"] * (subject[-1] == "pisa" and person < 6)
            image = f"https://pictures.invalid/{subject[-1]}-{person}.jpg"
            records.append(Record(f"{subject[-1]}-{person}", tags, owner=f"user{person}", image=image))
    return [*records, Record("spain", ["spain"], owner="user0")]


def reference_network(index):
    graph = nx.Graph()
    for photo in range(index.photo_count):
        tags = index.tags_of(photo)
        graph.add_nodes_from(tags)
        for one, other in combinations(tags, 2):
            graph.add_edge(one, other, shared=graph.get_edge_data(one, other, {"shared": 0})["shared"] + 1)
    return graph


def name_of(tree, index, node):
    return tree.labels[tree.groups[node]] if tree.tags[node] == NONE else index.tag_names[tree.tags[node]]


def path_to(tree, index, tag):
    return [name_of(tree, index, node) for node in tree.path(tree.node_of[index.find_tag(tag)])]


def check_tree(tree, index, widest=None):
    """Every visible tag is one node of one tree, and the arrays agree on its shape."""
    graph = nx.DiGraph([(parent, node) for node, parent in enumerate(tree.parents.tolist()) if node != ROOT])
    graph.add_node(ROOT)
    assert nx.is_arborescence(graph)
    assert sorted(tree.tags_below(ROOT)) == [tag for tag, count in enumerate(index.tag_counts) if count]
    for node, depth in nx.shortest_path_length(graph, ROOT).items():
        assert tree.depths[node] == depth
        assert tree.children[node].tolist() == sorted(graph[node])
        assert set(range(node + 1, tree.ends[node])) == nx.descendants(graph, node)
        assert tree.node_of[tree.tags[node]] == node if tree.tags[node] != NONE else node == ROOT or graph[node]
        assert widest is None or len(graph[node]) <= widest
