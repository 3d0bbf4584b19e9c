from datetime import datetime
from urllib.parse import urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from collection.errors import Refused
from collection.query import MAX_LENGTH, MAX_TAGS, Query
from collection.text import fold, tag_key

NAMES = st.sampled_from(["tag", "or", "not", "q", "owner", "from", "to", "sort", "page", "method", "other"])


def test_or_joins_the_tag_before_it():
    query = Query.parse("tag=italy&or=france&tag=2008&not=night&q=tower")
    assert query == Query((("italy", "france"), ("2008",)), ("night",), "tower")


def test_a_leading_or_starts_a_clause():
    assert Query.parse("or=a&or=b").clauses == (("a", "b"),)


def test_repeats_and_blanks_are_dropped():
    assert str(Query.parse("tag=a&or=A&tag=+&tag=a&not=b&not=B&q=&page=1")) == "tag=a&not=b"


def test_a_narrowed_address_keeps_the_other_filters_and_leaves_the_page():
    query = Query.parse("tag=church&not=night&sort=title&page=3")
    assert query.narrowed_address(["greece", "R&D"]) == "tag=church&tag=greece&or=R%26D&not=night&sort=title"
    assert Query.parse(query.excluding_address(["a", "b"])).excluded == ("a", "b", "night")


@pytest.mark.parametrize(
    ("dates", "first", "last"),
    [
        ("from=2008&to=2008", datetime(2008, 1, 1), datetime(2008, 12, 31, 23, 59, 59)),
        ("from=2008-2&to=2008-02", datetime(2008, 2, 1), datetime(2008, 2, 29, 23, 59, 59)),
        ("to=2008-05-17", datetime.min, datetime(2008, 5, 17, 23, 59, 59)),
    ],
)
def test_a_period_takes_in_the_whole_of_its_last_unit(dates, first, last):
    assert Query.parse(dates).period == (first, last)


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("from=2008-13", "not a date"),
        ("to=0000", "not a date"),
        ("page=0", "not a page"),
        ("page=²", "not a page"),
        ("sort=best", "not a sort order"),
        ("method=magic", "not a method"),
        ("q=" + "a+" * 40, "search is too long"),
        ("q=" + "a/" * 40, "search is too long"),
        ("not=a&" * (MAX_TAGS + 1), "too many tags"),
        ("q=" + "a" * MAX_LENGTH, "address is too long"),
    ],
    ids=lambda value: value[:20],
)
def test_an_impossible_address_is_refused_with_its_cause(address, cause):
    with pytest.raises(Refused, match=cause):
        Query.parse(address)


@given(st.lists(st.tuples(NAMES, st.text(max_size=8) | st.sampled_from(["2008", "2", "title", "paper"])), max_size=8))
def test_whatever_parses_is_written_back_as_the_same_query(pairs):
    try:
        query = Query.parse(urlencode(pairs))
    except Refused:
        return
    assert Query.parse(str(query)) == query


@given(st.text())
def test_a_key_is_its_own_key(text):
    assert tag_key(tag_key(text)) == tag_key(text)


def test_identity_ignores_case_and_spacing_and_nothing_else():
    assert tag_key("  John   SMITH ") == tag_key("john smith")
    assert tag_key("O\u0308l") == tag_key("öl")
    assert len({tag_key(tag) for tag in ["C", "C++", "C#", "Ísland", "island", "2.5 m", "25 m"]}) == 7


def test_folding_drops_accents_but_not_the_marks_that_make_another_letter():
    assert fold("Łódź Straße Tromsø") == "lodz strasse tromso"
    assert fold("げん") != fold("けん")
