from fractions import Fraction

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from directory.building.methods import network_of
from directory.building.paper import bounded_tree, unbounded_tree
from directory.options import Variant
from directory.tree import NONE, ROOT
from tests.directory.helpers import PHOTOS, check_tree, index_of, name_of, path_to, reference_network


def ranking(index, variant):
    """The paper's C and S, from networkx."""
    graph, cosine = reference_network(index), variant is Variant.COSINE
    centrality = nx.closeness_centrality(graph) if cosine else dict(graph.degree)
    central = sorted(graph, key=lambda tag: (-round(centrality[tag], 12), tag))

    def similarity(tag, other):
        shared = graph[tag][other]["shared"]
        return Fraction(shared**2, int(index.tag_counts[tag] * index.tag_counts[other])) if cosine else shared

    return central, {t: sorted(graph[t], key=lambda o, t=t: (-similarity(t, o), central.index(o))) for t in graph}


def tags_above(tree):
    return {tree.tags.item(n): tree.anchor(tree.parents[n]) for n in range(ROOT + 1, len(tree)) if tree.tags[n] != NONE}


@pytest.mark.parametrize("variant", Variant)
@given(photos=PHOTOS)
def test_unbounded_each_tag_goes_under_the_most_similar_of_the_more_central(variant, photos):
    index = index_of(photos)
    tree = unbounded_tree(network_of(index), variant)
    check_tree(tree, index)
    central, similar = ranking(index, variant)
    expected = {
        tag: next((other for other in similar[tag] if other in central[:place]), central[0])
        for place, tag in enumerate(central)
        if place
    }
    assert tags_above(tree) == expected


@pytest.mark.parametrize("variant", Variant)
@given(photos=PHOTOS.filter(any), branching=st.integers(2, 5))
def test_bounded_is_the_two_passes_of_section_5(variant, photos, branching):
    index = index_of(photos)
    tree = bounded_tree(network_of(index), branching, variant)
    check_tree(tree, index, widest=branching)

    central, similar = ranking(index, variant)
    forest = nx.DiGraph()
    for tag in central:
        free = [other for other in similar[tag] if other in forest and forest.out_degree(other) < branching - 1]
        forest.add_node(tag)
        forest.add_edges_from((parent, tag) for parent in free[:1])
    roots = [tag for tag in central if not forest.in_degree(tag)]
    main, *others = sorted(roots, key=lambda root: -len(nx.descendants(forest, root)))
    for root in others:
        members = nx.descendants(forest, main) | {main}
        forest.add_edge(next((other for other in similar[root] if other in members), main), root)
    assert tags_above(tree) == {tag: parent for parent, tag in forest.edges}


def test_the_last_free_place_goes_to_a_misc_category_and_they_nest():
    index = index_of([["hub", leaf] for leaf in "abcdefg"])
    tree = bounded_tree(network_of(index), 3)
    assert [name_of(tree, index, node) for node in tree.children[ROOT]] == ["a", "b", "misc"]
    assert path_to(tree, index, "d") == ["hub", "misc", "d"]
    assert path_to(tree, index, "g") == ["hub", "misc", "misc 2", "misc 3", "g"]


def test_no_tags_give_a_bare_root():
    index = index_of([[]])
    tree = bounded_tree(network_of(index), 20)
    assert [name_of(tree, index, node) for node in range(len(tree))] == ["All"]
