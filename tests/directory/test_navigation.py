from collections import Counter
from itertools import permutations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.networkx_navigator import Navigator
from collection.errors import Refused
from directory.building.methods import network_of
from directory.building.paper import bounded_tree, unbounded_tree
from directory.building.related import siblings
from directory.navigation.interface import Limits, Related, limited_links, network_links, page_links
from directory.navigation.measures import navigate
from directory.navigation.pairs import search_pairs
from directory.navigation.walk import FAILED, walk
from directory.tree import NONE, ROOT, TreeBuilder
from tests.directory.helpers import PHOTOS, index_of, reference_network

LIMIT = st.none() | st.integers(0, 3)
LIMITS = st.builds(Limits, LIMIT, LIMIT, st.sampled_from(Related))
STAR = [["hub", f"leaf{number}"] for number in range(100)]


def built(photos, branching):
    index = index_of(photos)
    network = network_of(index)
    return index, network, bounded_tree(network, branching) if branching else unbounded_tree(network)


def test_distances_are_those_that_section_2_2_lists():
    builder = TreeBuilder(0)
    parent, aunt = builder.add_tag(ROOT, NONE), builder.add_tag(ROOT, NONE)
    me, _sibling = builder.add_tag(parent, NONE), builder.add_tag(parent, NONE)
    builder.add_tag(builder.add_tag(me, NONE), NONE)
    builder.add_tag(builder.add_tag(aunt, NONE), NONE)
    tree = builder.finish()
    nodes = np.arange(len(tree), dtype=np.int32)
    visits = walk(tree, siblings(tree, 0), False, nodes, np.full_like(nodes, 2)).visits
    names = ["grandparent", "parent", "me", "child", "grandchild", "sibling", "aunt", "cousin", "cousin's child"]
    assert dict(zip(names, visits.argmax(axis=1), strict=True)) == dict(
        zip(names, [2, 1, 0, 1, 2, 1, 2, 3, 4], strict=True)
    )


@given(PHOTOS.filter(any), st.sampled_from([None, 2, 3]), st.none() | LIMITS)
def test_walks_are_those_of_the_navigator_written_on_networkx(photos, branching, limits):
    _, network, tree = built(photos, branching)
    links = network_links(tree, network)
    links = limited_links(tree, links, limits) if limits else links
    pairs = list(permutations(range(len(tree)), 2))[::3]
    origins, destinations = np.array(pairs, np.int32).reshape(-1, 2).T
    walks = walk(tree, links, bool(limits), origins, destinations)

    reference = Navigator(tree, links, bool(limits))
    paths = [(reference.walk(origin, end), end) for origin, end in pairs]
    assert walks.hops.tolist() == [len(path) - 1 if path[-1] == end else FAILED for path, end in paths]
    visits = Counter((node, reference.distance(node, end)) for path, end in paths for node in path)
    assert {cell: walks.visits[cell] for cell in zip(*walks.visits.nonzero(), strict=True)} == visits


@given(PHOTOS, st.sampled_from([None, 2, 3]))
def test_misc_categories_are_linked_to_their_parent_siblings_and_children(photos, branching):
    index, network, tree = built(photos, branching)
    graph = nx.relabel_nodes(reference_network(index), dict(enumerate(tree.node_of.tolist())))
    for misc in np.flatnonzero((tree.tags == NONE) & (tree.depths > 0)):
        family = [tree.parents[misc], *tree.children[tree.parents[misc]], *tree.children[misc]]
        graph.add_edges_from((misc, other) for other in family if other != misc)
    links = network_links(tree, network)
    assert set(zip(links.row_of_items(), links.items, strict=True)) == set(graph.to_directed().edges)


@given(PHOTOS, LIMITS)
def test_a_page_shows_as_many_subcategories_and_related_as_its_limits_allow(photos, limits):
    _, network, tree = built(photos, None)
    links = network_links(tree, network)
    shown = limited_links(tree, links, limits)
    for node in range(len(tree)):
        children = set(tree.children[node])
        related = set(links[node]) - children
        if limits.reading is Related.SIBLINGS:
            related = {other for other in related if tree.parents[other] == tree.parents[node]}
        assert set(shown[node]) <= children | related
        assert len(children & set(shown[node])) == len(list(children)[: limits.subcategories])
        assert len(related & set(shown[node])) == len(list(related)[: limits.related])


def test_every_subcategory_is_as_likely_to_be_shown():
    _, network, tree = built(STAR[:10], None)
    links = network_links(tree, network)
    times = Counter(node for seed in range(300) for node in limited_links(tree, links, Limits(3, 0), seed)[ROOT])
    assert list(times.values()) == pytest.approx([90] * 10, abs=30)


def test_search_pairs_are_distinct_connected_and_of_low_degree():
    index = index_of([*STAR, ["leaf0", "leaf1"], ["island", "islet"]])
    pairs, graph = search_pairs(network_of(index), 5000, degree=1), reference_network(index)
    drawn = set(zip(pairs.origins.tolist(), pairs.destinations.tolist(), strict=True))
    assert len(drawn) == 5000
    assert {index.tag_names[tag] for pair in drawn for tag in pair} == {f"leaf{number}" for number in range(2, 100)}
    assert {nx.shortest_path_length(graph, *pair) for pair in drawn} == set(pairs.shortest) == {2}
    assert len(search_pairs(network_of(index)).origins) == 100 * 99


def test_a_dense_network_gets_the_least_degree_that_gives_pairs_unless_one_is_asked_for():
    network = network_of(index_of([list("abcdefghij")]))
    assert search_pairs(network).degree == 9
    with pytest.raises(Refused, match="Allow a higher degree"):
        search_pairs(network, degree=5)
    with pytest.raises(Refused, match="no two tags share a photo"):
        search_pairs(network_of(index_of([["a"], ["b"]])))


def test_limits_ruin_the_unbounded_hierarchy_and_the_bounded_one_recovers_at_a_stretch():
    _, network, tree = built(STAR, None)
    pairs, links, limits = search_pairs(network), network_links(tree, network), Limits(5, 5)
    free = navigate(tree, links, False, network, pairs)
    assert free.overall == free.by_shortest_path[2] == (9900, 1, 2, 1)
    assert (free.root_visits, free.core_visits[10]) == pytest.approx((1 / 3, 1 / 3 + 2 / 3 * 10 / 100))
    assert np.sum(free.density) == 3 * 9900
    assert navigate(tree, limited_links(tree, links, limits), True, network, pairs).overall.success == 0.05

    tree = bounded_tree(network, 5)
    for shown in (limited_links(tree, network_links(tree, network), limits), page_links(tree, siblings(tree, 5))):
        recovered = navigate(tree, shown, True, network, pairs).overall
        assert recovered.success == 1
        assert recovered.stretch > 2
