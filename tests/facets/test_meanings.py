from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from collection.rulebook import Entry
from facets.meaning import senses
from facets.meaning.catalogue import MINOR, load_catalogue, parse_entry
from facets.meaning.gazetteer import gather_gazetteer, stored_gazetteer
from facets.meaning.kinds import first_listed, listing_title
from facets.meaning.model import SURE, Noise, Reason
from facets.meaning.patterns import pattern_senses
from facets.meaning.spelling import squash
from tests.facets.tagged import COLOURS, Mined, holiday, photos


@pytest.mark.parametrize(("one", "other"), [("St. Étienne", "stetienne"), ("hip-hop", "hip hop"), ("80's", "80s")])
def test_squashing_joins_spellings(one, other):
    assert squash(one) == squash(other)


@pytest.mark.parametrize(
    ("one", "other"), [("c", "c++"), ("c#", "c++"), ("2.5 m", "25 m"), (".net", "net"), ("-5", "5")]
)
def test_squashing_keeps_different_tags_apart(one, other):
    assert squash(one) != squash(other)


def test_an_entry_states_sure_and_near_variants_minor_senses_and_a_country():
    first, same, near = parse_entry("new delhi=नई दिल्ली~delhi?:IN", "Cities", 0)
    assert first.concept == same.concept != near.concept
    assert first.family == near.family
    assert (first.belief, near.belief, near.country) == (1, MINOR, "IN")


@given(st.text())
def test_any_entry_parses_into_one_family(entry):
    assert len({sense.family for sense in parse_entry(entry, "Kind", 0)}) == 1


@given(st.lists(st.text(min_size=1), min_size=1, max_size=3))
def test_a_listing_title_leads_back_to_its_first_tag(names):
    assert names[0] in first_listed(listing_title(names))


def test_the_catalogue_has_the_kinds_that_code_names_and_no_word_twice_in_a_kind():
    catalogue = load_catalogue()
    assert {title for name, title in vars(senses).items() if name.isupper()} <= set(catalogue.kinds)
    meanings = Counter(
        (form, kind) for form, each in catalogue.senses.items() for kind, _ in {(s.kind, s.concept) for s in each}
    )
    assert [word for word, times in meanings.items() if times > 1] == []


@pytest.mark.parametrize(
    ("form", "kind"),
    [
        *[("2008", "Years"), ("1980s", "Decades"), ("19thcentury", "Centuries"), ("ef50mmf18", "Lenses")],
        *[(form, "Camera models") for form in ("d80", "nikond7000", "canoneos5dmarkii", "350d", "iphone4s", "k10d")],
        *[(form, None) for form in ("3d", "12345", "canon", "route66", "nikon2008", "٢٠٠٨")],
    ],
)
def test_patterns(form, kind):
    assert [sense.kind for sense in pattern_senses(form)] == ([kind] if kind else [])


def test_a_damaged_gazetteer_is_written_again(tmp_path):
    path = tmp_path / "gazetteer" / "table"
    stored_gazetteer(path)
    path.write_bytes(b"cut short")
    stored_gazetteer(path)
    assert np.array_equal(stored_gazetteer(path).forms, gather_gazetteer().forms)


def test_usage_settles_what_an_ambiguous_word_means():
    travel = photos(60, "turkey", ("istanbul", "ankara")) + holiday()
    farm = photos(120, ("turkey", "goose", "duck", "rooster", "swan"), ("barn", "pond"), "feathers") + holiday()
    assert (Mined(travel).kind("turkey"), Mined(farm).kind("turkey")) == ("Countries", "Birds")

    cars = photos(120, ("jaguar", "porsche", "ferrari", "bentley"), "motorshow")
    zoo = photos(120, ("jaguar", "tiger", "lion", "zebra"), "enclosure")
    assert Mined(cars + photos(60, ("dog", "fox"), "outing")).kind("jaguar") == "Car makers"
    assert Mined(zoo + photos(60, ("audi", "fiat"), "outing")).kind("jaguar") == "Mammals"


def test_nice_is_a_city_in_france_and_an_opinion_elsewhere():
    assert Mined(holiday() + photos(30, "nice", "france")).kind("nice") == "Cities"
    assert Mined(holiday() + photos(30, "nice", COLOURS)).noise("nice") == Noise.EMPTY


def test_a_small_town_needs_its_country_beside_it_and_a_district_is_no_city():
    mined = Mined(holiday() + photos(30, "honfleur", "france") + photos(30, "union", COLOURS) + photos(30, "kreuzberg"))
    assert (mined.kind("honfleur"), mined.kind("kreuzberg")) == ("Cities", "Neighbourhoods")
    assert mined.kind("union") != "Cities"


def test_phrases_headings_and_squashed_names_are_read():
    tags = ("boat, sailing", "dog (small)", "river wye", "turner, joseph", "instrument, piano")
    mined = Mined(holiday() + photos(140, tags) + photos(20, "windsorcastle", "england"))
    kinds = ["Boats", "Mammals", "Rivers", "Named people", "Musical instruments"]
    assert [mined.kind(tag) for tag in tags] == kinds
    assert mined.kind("windsorcastle") == "Landmarks"


def test_a_phrase_takes_its_last_words_kind_where_that_kind_prevails():
    music = photos(200, ("jazz", "pop", "techno", "reggae", "math rock"))
    views = holiday() + photos(30, ("jazz", "pop", "techno"), "gig") + photos(30, "dumbarton rock", "seashore")
    assert Mined(music).kind("math rock") == "Music genres"
    assert Mined(views).kind("dumbarton rock") != "Music genres"


def test_sister_kinds_with_few_words_share_a_facet():
    assert set(Mined(photos(90, ("dog", "swan", "bee"))).page()) == {"Animals"}


def test_plurals_spellings_and_translations_are_sure_variants():
    groups = [("church", "churches", "chiesa"), ("italy", "italia", "イタリア"), ("d90", "nikon d90"), ("may", "mai")]
    mined = Mined(photos(400, tuple(tag for group in groups for tag in group)))
    assert all(mined.are_one(*group) for group in groups)
    assert set(mined.meanings.variants.reasons.tolist()) == {Reason.PLURAL, Reason.TRANSLATION, Reason.SPELLING}


@pytest.mark.parametrize("pair", [("blue", "blues"), ("new", "news"), ("ísland", "island"), ("c", "c++")])
def test_lookalikes_are_not_one_value(pair):
    assert not Mined(holiday() + photos(30, pair[0], "here") + photos(30, pair[1], "there")).are_one(*pair)


def test_a_near_synonym_is_only_proposed_and_yet_appears_once():
    mined = Mined(photos(200, ("uk", "uk", "britain", "france", "spain")))
    (confidence,) = mined.meanings.variants.confidence
    assert confidence < SURE
    assert set(mined.page()["Countries"]) == {"uk", "france", "spain"}


def test_noise_is_flagged_with_its_reason():
    flags = {"blueribbonwinner": Noise.AWARD, "geo:lat=43.7": Noise.MACHINE, "della": Noise.FRAGMENT}
    records = holiday() + photos(60, tuple(flags)) + photos(40, "grandmas80th", owners=1)
    for record in records:
        record.tags = [*record.tags, "our archive"]
    mined = Mined(records)
    flags |= {"grandmas80th": Noise.PRIVATE, "our archive": Noise.EVERYWHERE, "italy": Noise.NONE}
    assert {tag: mined.noise(tag) for tag in flags} == flags
    assert set(mined.page()) == {"Countries", "Colours", "Years"}


def test_ordinary_words_are_not_taken_for_awards():
    tags = ("superbowl", "academy award", "winner, gerd", "365 days of rain", "goldstar beer")
    assert not Mined(photos(200, tags)).meanings.noise.any()


def test_nothing_is_private_where_there_is_one_owner():
    assert not Mined(holiday(owners=1) + photos(40, "grandmas80th", owners=1)).meanings.noise.any()


def test_kinds_are_discovered_from_usage_and_titled_honestly():
    brews, tools = ("zorvan", "quilp", "maddox"), ("flarn", "gribble", "snerk")
    mined = Mined(photos(150, brews, "vathouse", "wortmash") + photos(150, tools, "forgery", "benchwork"))
    assert len({mined.kind(tag) for tag in brews}) == 1
    assert mined.kind("zorvan") != mined.kind("flarn")
    ((title, values),) = mined.page("vathouse").items()
    assert (title, set(values)) == (listing_title(values[:2]), set(brews))


def test_a_stated_prefix_names_a_kind():
    mined = Mined(
        photos(120, ("glaze: tenmoku", "glaze: celadon", "glaze: shino"), ("ware|kiln|a", "ware|kiln|b", "ware|kiln|c"))
    )
    assert set(mined.page()) == {"Glaze", "Kiln"}


def test_a_curators_word_takes_its_plural_and_translations_into_a_new_kind():
    records = photos(200, ("church", "churches", "chiesa", "quilp", "temple", "mosque"))
    mined = Mined(records, Entry("kind", "church", "Sights"), Entry("kind", "quilp", "sights"))
    assert {mined.kind(tag) for tag in ("church", "churches", "chiesa", "quilp")} == {"Sights"}
    assert mined.kind("temple") == "Religious buildings"


def test_the_field_of_a_collection_settles_a_word_that_has_no_company():
    films = photos(200, ("comedy", "drama", "thriller", "fantasy", "horror", "western"))
    assert {Mined(films).kind(tag) for tag in ("horror", "western")} == {"Story genres"}
    assert Mined(photos(200, ("fear", "anger", "grief", "horror"))).kind("horror") == "Feelings"
    code = Mined(photos(200, ("django", "jquery", "laravel", "flask", "rails")))
    assert code.kind("flask") == code.kind("rails") == "Frameworks and libraries"
    assert Mined(holiday() + photos(20, "flask")).kind("flask") == "Containers"


def test_a_qualified_word_is_no_first_name():
    assert Mined(holiday() + photos(20, "oscar (best picture)")).kind("oscar (best picture)") is None
