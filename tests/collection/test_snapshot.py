"""Rules laid over the facts."""

from collection.index.build import SOURCE, index_from_records
from collection.index.view import Index
from collection.query import Query
from collection.records import Record
from collection.rulebook import Entry, RuleBook

RECORDS = [
    Record("1", ["italia", "pisa"], owner="ana"),
    Record("2", ["italy", "italia"], owner="ben"),
    Record("3", ["pisa", "gold[award]"], owner="ben"),
]


def tags_under(*entries):
    index = index_from_records(RECORDS, entries)
    photos = index.everything.photos().tolist()
    return {index.photo(photo).id: {index.tag_names[tag] for tag in index.tags_of(photo)} for photo in photos}


def on_photo(action, photo, tag="", target=""):
    return Entry(action, tag, target, SOURCE, photo)


def test_a_merged_tag_counts_once_and_answers_to_its_old_name():
    index = index_from_records(RECORDS, [Entry("merge", "Italia", "italy")])
    assert index.find_tag("italia") == index.find_tag("italy")
    assert index.tag_counts[index.find_tag("italy")] == 2
    assert "italia" not in [index.tag_names[tag] for tag in index.tag_counts.nonzero()[0]]


def test_merges_and_new_names_chain():
    tags = tags_under(Entry("merge", "italia", "italy"), Entry("rename", "italy", "Italian Republic"))
    assert tags["2"] == {"Italian Republic"}


def test_a_new_name_may_change_only_the_spelling():
    assert tags_under(Entry("rename", "pisa", "Pisa"))["1"] == {"italia", "Pisa"}


def test_implication_is_transitive_and_can_coin_a_tag_that_search_finds():
    rules = [Entry("imply", "pisa", "italy"), Entry("imply", "italy", "Europe")]
    assert tags_under(*rules)["3"] == {"pisa", "gold[award]", "italy", "Europe"}
    assert index_from_records(RECORDS, rules).select(Query(text="euro")).count == 3


def test_a_removed_tag_neither_implies_nor_is_implied_again():
    removals = [on_photo("remove_tag", "1", "pisa"), on_photo("remove_tag", "3", "italy")]
    tags = tags_under(Entry("imply", "pisa", "italy"), *removals)
    assert (tags["1"], tags["3"]) == ({"italia"}, {"pisa", "gold[award]"})


def test_rules_on_absent_tags_and_photos_wait_harmlessly():
    absent = [
        Entry("merge", "x", "y"),
        Entry("hide", "z"),
        on_photo("add_tag", "9", "new"),
        on_photo("hide_photo", "9"),
    ]
    assert tags_under(*absent) == tags_under()


def test_a_photo_can_be_tagged_and_edited():
    index = index_from_records(
        RECORDS, [on_photo("add_tag", "2", "Rome"), on_photo("edit_photo", "2", "title", "Forum")]
    )
    (photo,) = index.select(Query((("rome",),), text="forum")).photos().tolist()
    assert index.photo(photo)[:2] == ("2", "Forum")


def test_only_star_and_question_mark_are_special_in_a_pattern():
    assert tags_under(Entry("hide_pattern", "*[AWARD]"), Entry("hide_pattern", "ital?")) == {
        "1": {"italia", "pisa"},
        "2": {"italia"},
        "3": {"pisa"},
    }


def test_a_tag_hidden_under_a_name_that_the_snapshot_does_not_know_yet_is_gone():
    old = index_from_records(RECORDS)
    index = Index("old", old.facts, old.snapshot, RuleBook([Entry("rename", "pisa", "town"), Entry("hide", "town")]))
    assert index.find_tag("pisa") is None
