"""From the database to what a request sees."""

import os

import pytest

from collection import derived
from collection.curation import add_rules, delete_rules
from collection.edition import MAX_REMEMBERED, NotReadyError, current_edition, stale_lanes
from collection.importing import import_records
from collection.models import Rule
from collection.records import Record
from collection.refresh import refresh
from collection.rulebook import Entry

RECORDS = [Record("1", ["pisa", "italia"]), Record("2", ["italy"])]


@pytest.fixture(autouse=True)
def index_only(settings):
    settings.FACETRY_LANES = {"browse": ["collection.refresh.build_index"], "follower": []}


def set_rules(*rules):
    delete_rules(Rule.objects.all(), "test")
    add_rules([Entry(*rule) for rule in rules], "test")


def test_nothing_is_shown_before_the_first_build(data_folder):
    with pytest.raises(NotReadyError):
        current_edition()
    assert stale_lanes() == ["browse", "follower"]


def test_visitors_keep_the_old_edition_until_the_new_one_is_whole(publish):
    publish(RECORDS)
    import_records("test", [Record("3", ["rome"])])
    assert (current_edition().index.everything.count, stale_lanes()) == (2, ["browse", "follower"])
    refresh("browse")
    assert [current_edition(lane).index.everything.count for lane in ("browse", "follower")] == [3, 2]
    refresh()
    assert (current_edition("follower").index.everything.count, stale_lanes()) == (3, [])


def test_hiding_does_not_wait_for_a_build(publish):
    publish(RECORDS)
    set_rules(("hide", "pisa", ""))
    assert [current_edition(lane).index.find_tag("pisa") for lane in ("browse", "follower")] == [None, None]


def test_undoing_a_rule_returns_to_the_very_same_parts(publish):
    publish(RECORDS)
    before = current_edition().parts
    set_rules(("merge", "italia", "italy"))
    refresh()
    assert current_edition().parts["facts"] == before["facts"]
    assert current_edition().parts["snapshot"] != before["snapshot"]
    set_rules()
    refresh()
    assert current_edition().parts == before


def test_an_unchanged_edition_costs_one_query(publish, django_assert_num_queries):
    publish(RECORDS)
    edition = current_edition()
    with django_assert_num_queries(1):
        assert current_edition() is edition


def test_old_parts_are_cleaned_up(publish):
    publish(RECORDS)
    for number in range(5):
        set_rules(("rename", "pisa", f"name {number}"))
        refresh()
    assert len(list(derived.path_of("").glob("snapshot.*"))) == 2


def test_a_truncated_part_is_never_read_and_is_built_again(publish):
    publish(RECORDS)
    os.truncate(derived.path_of(current_edition().parts["snapshot"]), 100)
    with pytest.raises(NotReadyError):
        current_edition()
    refresh()
    assert current_edition().index.everything.count == 2


def test_a_failed_build_leaves_the_old_edition_and_says_why(publish, settings):
    publish(RECORDS)
    set_rules(("merge", "italia", "italy"))
    settings.FACETRY_LANES = {"browse": ["collection.refresh.build_index", "builtins.len"]}
    with pytest.raises(TypeError):
        refresh()
    assert derived.lane_news("browse").startswith("Failed: TypeError")
    assert current_edition().index.find_tag("italia") != current_edition().index.find_tag("italy")


def test_an_edition_remembers_only_the_most_recently_used(publish):
    publish(RECORDS)
    edition = current_edition()
    for number in range(MAX_REMEMBERED + 1):
        edition.remembered(number, lambda: "first")
        edition.remembered(0, lambda: "again")
    assert [edition.remembered(number, lambda: "again") for number in (0, 1)] == ["first", "again"]
