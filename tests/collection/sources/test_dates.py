from contextlib import suppress
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from collection.sources.dates import parse_date

SPELLINGS = {
    "%Y-%m-%dT%H:%M:%S+02:00": "",
    "%Y-%m-%d %H:%M:%S.0": "",
    "%Y:%m:%d %H:%M:%S.123456789": "",
    "%Y/%m/%d %H:%M:%S": "",
    "%Y%m%d%H%M%S": "",
    "%d.%m.%Y, %H:%M:%S": "",
    "%d/%m/%Y %H:%M:%S": "dmy",
    "%m/%d/%Y %I:%M:%S %p": "mdy",
    "%a, %d %b %Y %H:%M:%S GMT": "",
    "%B %d, %Y %I:%M:%S %p": "",
}


@given(st.datetimes(datetime(1830, 1, 1), datetime(2090, 1, 1)))
def test_every_spelling_gives_the_same_wall_clock(moment):
    for spelling, order in SPELLINGS.items():
        assert parse_date(moment.strftime(spelling), order).replace(microsecond=0) == moment.replace(microsecond=0)


@pytest.mark.parametrize(
    ("clock", "hour"),
    [
        ("10:23 PDT", 10),
        ("12:23 AEST", 12),
        ("18:23 America/New_York", 18),
        ("10:23 PM PDT", 22),
        ("10:23p", 22),
        ("10:23 p. m.", 22),
        ("12:23 a.m.", 0),
    ],
)
def test_a_zone_is_not_taken_for_morning_or_afternoon(clock, hour):
    assert parse_date(f"2010-08-14 {clock}") == datetime(2010, 8, 14, hour, 23)


@pytest.mark.parametrize("text", ["0000:00:00 00:00:00", "    :  :     :  :  ", "null", "n.d.", ""])
def test_placeholders_are_no_date(text):
    assert parse_date(text) is None


@pytest.mark.parametrize("text", ["01/02/2024", "May", "12", "2024-13-01", "1890-1895", "31/31/2024", "Monday"])
def test_nothing_is_guessed(text):
    with pytest.raises(ValueError, match=r"."):
        parse_date(text)


@given(st.text("0123456789-/.: TZMay٣", max_size=25))
def test_any_text_is_a_date_or_a_value_error(text):
    with suppress(ValueError):
        moment = parse_date(text)
        assert moment is None or moment.tzinfo is None
