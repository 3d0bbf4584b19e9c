import gzip
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from collection.records import Record
from collection.rulebook import Entry
from facets.mining.contests import MOST_WINNERS, hold_contests
from facets.mining.tally import SAMPLE
from tests.facets.tagged import COLOURS, COUNTRIES, YEARS, Mined, holiday, photos

WORDS = (*COUNTRIES, *COLOURS, *YEARS, "italia", "uk", "britain", "dog", "dogs", "a, b", "x: 1", "x: 2", "x: 3", "-")
TAGS = st.sampled_from(WORDS) | st.text(st.characters(codec="utf-8"), max_size=12)


@pytest.fixture(scope="module")
def mined():
    return Mined(holiday() + photos(30, "italia", COLOURS))


@pytest.mark.parametrize(("size", "owners"), [(200, 20), (200, 1), (200, 0), (50, 5), (50, 1), (12, 0)])
def test_planted_dimensions_are_found_whoever_owns_the_photos(size, owners):
    page = Mined(holiday(size, owners)).page()
    assert set(page) == {"Countries", "Colours", "Years"}
    assert set(page["Colours"]) == set(COLOURS)


def test_years_and_months_stand_in_their_natural_order():
    page = Mined(photos(200, YEARS, ("october", "october", "février", "june"))).page()
    assert page == {"Years": sorted(YEARS), "Months": ["février", "june", "october"]}


def test_variants_form_one_value_and_leave_with_it(mined):
    assert "italy or italia" in mined.page()["Countries"]
    assert "Countries" not in mined.page("italia")


def test_the_facet_that_splits_best_comes_first_and_a_feeble_one_stays_out():
    records = photos(300, COUNTRIES) + photos(150, ("red", "blue")) + photos(6, ("2008", "2010"))
    assert list(Mined(records).page()) == ["Countries", "Colours"]


def test_values_that_share_their_photos_do_not_share_a_facet():
    mined = Mined(photos(100, "england") + photos(60, "england", "uk") + photos(100, ("france", "spain")))
    assert set(mined.page()["Countries"]) == {"england", "france", "spain"}
    assert "shares too many photos, or its meaning, with “england”" in mined.why("uk")


def test_a_set_overlap_is_the_papers_rule():
    mined = Mined(photos(300, COLOURS) + photos(25, "red", "blue"))
    assert len(mined.page(overlap=0.1)["Colours"]) == 2
    assert len(mined.page(overlap=0.3)["Colours"]) == 3


def test_minimum_appearance_exclusions_and_the_number_of_facets_are_honoured(mined):
    assert min(value.count for facet in mined.facets(min_appearance=60) for value in facet.values) >= 60
    assert set(mined.page(excluded=("red",))["Colours"]) == {"blue", "green"}
    assert len(mined.page(facets=1)) == 1


def test_counts_are_exact_where_mining_reads_a_sample_and_a_rare_pinned_value_is_shown():
    records = holiday(3 * SAMPLE) + photos(1, "peru")
    mined = Mined(records, Entry("pin_value", "peru", "Countries"))
    for facet in mined.facets():
        assert not facet.proven
        for value in facet.values:
            assert value.count == sum(mined.index.tag_keys[value.tags[0]] in record.tags for record in records)
    assert "peru" in mined.page()["Countries"]


def test_facets_are_named_pinned_and_banned():
    records = holiday() + photos(6, ("dog", "cat"))
    rules = Entry("name_facet", "countries", "Where"), Entry("pin_facet", "Mammals"), Entry("ban_facet", "Years")
    assert list(Mined(records, *rules).page()) == ["Mammals", "Where", "Colours"]


def test_values_are_pinned_against_any_overlap_and_banned():
    records = holiday() + photos(9, "red", "della")
    rules = Entry("pin_value", "della", "Colours"), Entry("ban_value", "spain"), Entry("ban_value", "2008", "Colours")
    page = Mined(records, *rules).page()
    assert "della" in page["Colours"]
    assert "spain" not in page["Countries"]
    assert "2008" in page["Years"]


def test_a_rule_finds_a_discovered_facet_by_any_of_its_listing_titles():
    brews = ("zorvan", "quilp", "maddox")
    records = photos(150, brews, "vathouse", "wortmash") + holiday() + photos(20, "red", "vathouse", "snerk")
    rules = Entry("name_facet", "maddox, quilp, …", "Brews"), Entry("kind", "snerk", "quilp, zorvan, …")
    assert set(Mined(records, *rules).page("vathouse")["Brews"]) == {*brews, "snerk"}


@pytest.mark.parametrize(
    ("tag", "within", "reason"),
    [
        ("red", (), "It is in that facet"),
        ("italia", (), "forms one value with “italy”"),
        ("italia", ("italy",), "already part of this selection"),
        ("spain", ("italy",), "It is on none of the"),
    ],
)
def test_explanations(mined, tag, within, reason):
    assert reason in mined.why(tag, *within)


def test_a_collection_in_which_no_tag_is_used_twice():
    records = [Record(str(number), [f"shelf: {number}", f"box {number // 4}x{number}"]) for number in range(1_100)]
    assert len(Mined(records).page(min_appearance=1)["Shelf"]) == MOST_WINNERS


@settings(max_examples=40)
@given(st.lists(st.tuples(st.lists(TAGS, max_size=5), st.sampled_from(["", "ana", "ben"])), max_size=40))
def test_any_collection_gives_true_facets(rows):
    mined = Mined([Record(str(number), tags, owner=owner) for number, (tags, owner) in enumerate(rows)])
    index, shown = mined.index, []
    for facet in mined.facets():
        reached = [{photo for tag in value.tags for photo in index.tag_photos[tag]} for value in facet.values]
        assert [value.count for value in facet.values] == list(map(len, reached))
        assert facet.covered == len(set().union(*reached))
        assert facet.title and len(reached) > 1 and all(reached)
        shown += [tag for value in facet.values for tag in value.tags]
    assert len(shown) == len(set(shown))
    for contest in hold_contests(mined.field()):
        chosen = [contest.entrants.tolist().index(value) for value in contest.winners]
        assert not any(contest.program.conflicts[one, other] for one in chosen for other in chosen if one != other)
    assert all(mined.why(key) for key in index.tag_keys.tolist()[:5])


def test_a_visitor_who_opens_nikon_sees_camera_models(shared):
    with gzip.open(shared / "data" / "flickr-div400.jsonl.gz", "rt", encoding="utf-8") as lines:
        records = [Record(row["id"], row["tags"], owner=row["owner"]) for row in map(json.loads, lines)]
    page = Mined(records).page("nikon")
    assert next(iter(page)) == "Camera models"
    assert {"d50", "d80"} <= {value.split()[0] for value in page["Camera models"]}
    assert {"Years", "Countries"} <= set(page)


@pytest.mark.parametrize("owners", [0, 1])
def test_without_a_crowd_photos_tagged_in_one_go_count_for_less(owners):
    cities = ("paris", "rome", "berlin", "madrid")
    scenes = tuple(f"scene {letter}" for letter in "abcdefghijklmnopqrst")
    mined = Mined(photos(240, cities, scenes, COLOURS, owners=owners) + photos(80, "oslo", "xq", "zq", owners=owners))
    field = mined.field()
    values = mined.meanings.lineup.values_of(mined.index.find_tags(["oslo", "paris"]))
    assert field.counts[values[0]] > field.counts[values[1]]
    assert 3 * field.worths(values)[0] < field.worths(values)[1]


def test_a_common_value_that_lost_by_overlap_is_offered_apart_and_only_once():
    mined = Mined(photos(150, ("rock", "jazz", "folk")) + photos(100, "rock", "pop"))
    (facet,) = mined.facets()
    names = {mined.index.tag_names[value.tags[0]]: value.count for value in facet.values + facet.overlapping}
    assert (len(facet.values), len(facet.overlapping)) == (3, 1)
    assert (set(names), names["pop"]) == ({"rock", "jazz", "folk", "pop"}, 100)
    assert mined.facets(overlap=0.1)[0].overlapping == ()
    assert Mined(photos(200, ("uk", "britain", "france"))).facets()[0].overlapping == ()
