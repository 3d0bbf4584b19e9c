from contextlib import suppress
from dataclasses import fields

import pytest
from hypothesis import given
from hypothesis import strategies as st

from collection.errors import Refused
from collection.text import tag_key
from facets.options import Cost, FacetOptions, Method


def test_settings_are_read_and_blank_ones_left_to_the_method():
    options = FacetOptions.parse({"method": " Paper", "cost": "capped", "cap": "12.5", "overlap": "0", "beta": " "})
    assert options == FacetOptions(Method.PAPER, Cost.CAPPED, cap=12.5, overlap=0)
    assert options.settings() == {"method": "paper", "cost": "capped", "cap": "12.5", "overlap": "0"}


def test_excluded_tags_may_hold_commas_and_stand_on_lines():
    options = FacetOptions.parse({"excluded": 'Nikon, "boat, sailing",,nikon\r\nC++'})
    assert options.excluded == ("nikon", "boat, sailing", "c++")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("overlap", "10", "from 0 to 1"),
        ("overlap", "nan", "from 0 to 1"),
        ("alpha", "inf", "from 0 to 1,000"),
        ("facets", "2.5", "a whole number"),
        ("min_appearance", "0", "from 1 to"),
        ("cost", "cheap", "logistic_cutoff"),
        ("overlapp", "0.1", "no setting “overlapp”"),
        ("excluded", '"boat, sailing', "quotes"),
        ("excluded", ",".join(map(str, range(201))), "At most 200"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause(name, text, message):
    with pytest.raises(Refused, match=message):
        FacetOptions.parse({name: text})


@given(st.sampled_from([field.name for field in fields(FacetOptions)]), st.text() | st.floats(0, 2).map(str))
def test_any_text_is_refused_or_survives_saving(name, text):
    with suppress(Refused):
        options = FacetOptions.parse({name: text})
        assert FacetOptions.parse(options.settings()) == options


@given(st.lists(st.text("a,\"' é").map(tag_key).filter(bool), unique=True).map(tuple))
def test_any_tags_survive_saving(tags):
    assert FacetOptions.parse(FacetOptions(excluded=tags).settings()).excluded == tags
