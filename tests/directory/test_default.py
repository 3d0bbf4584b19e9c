import pickle
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from collection.index.build import index_from_records
from collection.records import Record
from collection.rulebook import Action, Entry, RuleBook
from collection.sample import generate_records
from collection.text import fold
from directory.building.listing import Entry as Listed
from directory.building.listing import Role, fitted
from directory.building.methods import build_directory, network_of
from directory.building.ranges import cut, range_label
from directory.options import DirectoryOptions
from directory.shape import shape_of
from directory.tree import NONE, ROOT
from facets.meaning.build import work_out_meanings
from tests.directory.helpers import check_tree, name_of, path_to, travels


def studied(records):
    index = index_from_records(records)
    return index, network_of(index), work_out_meanings(index)


@cache
def travelled():
    return studied(travels())


@cache
def generated():
    return studied(generate_records(500))


def path(tag, *rules, collection=None):
    index, network, meanings = collection or travelled()
    tree = build_directory(index, network, meanings, RuleBook(rules), DirectoryOptions()).tree
    check_tree(tree, index, widest=20)
    return " > ".join(path_to(tree, index, tag)[1:])


def move(tag, target):
    return Entry(Action.MOVE_CATEGORY, tag, target)


def test_dimensions_are_on_top_and_places_stand_within_places():
    assert path("towerofpisa") == "Countries > italy > pisa > towerofpisa"
    assert path("2012") == "Years > 2012"
    assert path("tiger").split(" > ")[1:] == ["tiger"]


def test_one_persons_batch_does_not_decide_where_a_shared_tag_goes():
    batch = [Record(f"batch-{number}", ["spain", "madrid", "2012"], owner="user0") for number in range(60)]
    assert path("2012", collection=studied(travels() + batch)) == "Years > 2012"


@pytest.mark.parametrize(("branching", "related"), [(2, 0), (3, 1), (7, 4), (20, 20), (200, 200)])
def test_pages_fit_breadcrumbs_are_true_and_groups_are_named(branching, related):
    index, network, meanings = generated()
    directory = build_directory(
        index, network, meanings, RuleBook(), DirectoryOptions(branching=branching, related=related)
    )
    tree = directory.tree
    check_tree(tree, index, widest=branching)
    photos = [set(index.tag_photos[tag]) for tag in range(index.tag_count)]
    for node in range(len(tree)):
        links = directory.related[node].tolist()
        assert len(set(links)) == len(links) <= related
        assert not set(links) & {*tree.path(node), *tree.children[node]}
        labels = [name_of(tree, index, child) for child in tree.children[node] if tree.tags[child] == NONE]
        assert len(set(labels)) == len(labels)
        assert all(any(map(str.isalnum, label)) and "misc" not in label for label in labels)
        if (tag := tree.tags[node]) != NONE:
            above = [tree.tags[each] for each in tree.path(node) if tree.tags[each] != NONE]
            assert all(4 * len(photos[tag] & photos[each]) >= len(photos[tag]) for each in above)
    shape = shape_of(tree, network)
    assert (shape.true_crumbs, sum(shape.tags_by_depth)) == (1, index.tag_count)


def test_related_categories_are_cross_links_then_siblings_then_other_dimensions():
    index, network, meanings = travelled()
    directory = build_directory(index, network, meanings, RuleBook(), DirectoryOptions(related=8))
    related = directory.related[directory.tree.node_of[index.find_tag("rome")]]
    assert [name_of(directory.tree, index, node) for node in related] == [
        "2010",
        "2011",
        "2012",
        "2013",
        "florence",
        "pisa",
        "venice",
        "Years",
    ]


def test_two_builds_are_identical():
    builds = [studied(generate_records(500)), generated()]
    one, other = (build_directory(*each, RuleBook(), DirectoryOptions()) for each in builds)
    assert pickle.dumps((one.tree.tags, one.tree.parents, one.related, one.addresses)) == pickle.dumps(
        (other.tree.tags, other.tree.parents, other.related, other.addresses)
    )


@pytest.mark.parametrize("photos", [[], [[]], [["one"]], [[f"alone{number}"] for number in range(900)]])
def test_empty_tiny_and_disconnected_collections(photos):
    index, network, meanings = studied(Record(str(number), tags) for number, tags in enumerate(photos))
    tree = build_directory(index, network, meanings, RuleBook(), DirectoryOptions()).tree
    check_tree(tree, index, widest=20)
    assert tree.depths.max() <= 4


def test_a_moved_or_pinned_category_takes_along_what_is_below_it():
    assert path("towerofpisa", move("pisa", "france")) == "Countries > france > pisa > towerofpisa"
    assert path("towerofpisa", Entry(Action.PIN_CATEGORY, "pisa")) == "pisa > towerofpisa"
    assert path("pisa", move("pisa", "years")) == "Years > pisa"
    assert path("pisa", move("pisa", "Time")) == "Time > pisa"


def test_a_move_whose_target_is_gone_rests():
    assert path("pisa", move("pisa", "tuscany"), move("nowhere", "pisa")) == path("pisa")


def test_a_move_under_its_own_descendant_lifts_that_descendant():
    assert path("rome", move("italy", "pisa")) == "pisa > italy > rome"


@settings(max_examples=25)
@given(
    st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30) | st.sampled_from(["Years", "Topics", ""]))),
    st.integers(2, 6),
)
def test_any_moves_and_pins_leave_one_tree_that_fits(moves, branching):
    index, network, meanings = generated()
    names = index.tag_names
    rules = [
        move(names[tag], names[to] if isinstance(to, int) else to)
        if to != ""
        else Entry(Action.PIN_CATEGORY, names[tag])
        for tag, to in moves
    ]
    tree = build_directory(index, network, meanings, RuleBook(rules), DirectoryOptions(branching=branching)).tree
    assert sorted(tree.tags_below(ROOT)) == list(range(index.tag_count))
    assert tree.children.lengths.max() <= branching


@given(
    st.lists(st.text(min_size=1).map(fold), min_size=1, max_size=60).map(sorted), st.integers(1, 8), st.integers(2, 8)
)
def test_ranges_cover_the_list_in_order_and_have_readable_labels(keys, parts, branching):
    bounds = cut(keys, parts, branching)
    assert len(bounds) <= parts
    assert [place for start, end in bounds for place in range(start, end)] == list(range(len(keys)))
    for start, end in bounds:
        assert start < end
        assert range_label(keys, start, end).isprintable()


def test_ranges_end_where_letters_change_and_years_stay_whole():
    keys = ["apple", "apricot", "banana", "cherry", "chestnut", "chilli", "date", "elder", "fig"]
    assert [range_label(keys, *bounds) for bounds in cut(keys, 2, 20)] == ["A–B", "C–F"]
    assert [range_label(["(1)", "cat", "dog", "東京"], start, start + 2) for start in (0, 2)] == ["#–C", "D–Z…"]
    assert range_label(["1950", "1987", "2003", "2008"], 0, 2) == "1950–1987"


def test_a_long_list_keeps_its_most_used_in_sight():
    entries = [Listed(1000 / rank, f"{7919 * rank % 1000:03}", rank) for rank in range(1, 301)]
    page = fitted(entries, 20, 20)
    assert [entry.tag for entry in page[:10]] == list(range(1, 11))
    listed = [member.key for entry in page if entry.role is Role.RANGE for member in entry.members]
    assert listed == sorted(listed)
    assert len(listed) + np.count_nonzero([entry.role is Role.TAG for entry in page]) == 300
