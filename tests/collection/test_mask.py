from fnmatch import fnmatchcase

from hypothesis import given
from hypothesis import strategies as st

from collection.index.build import SOURCE, index_from_records
from collection.index.mask import listed_keys_matching
from collection.records import Record
from collection.rulebook import Entry


@given(st.lists(st.text("abé東*?", min_size=1, max_size=5), min_size=20), st.text("abé東*?", max_size=5))
def test_a_pattern_matches_as_a_shells_does_whatever_the_script(keys, pattern):
    assert listed_keys_matching(keys, pattern) == [key for key in keys if fnmatchcase(key, pattern)]


@given(st.integers(0, 40))
def test_many_photos_are_found_at_once_and_absent_ones_are_marked(count):
    facts = index_from_records([Record(str(number), ["a"]) for number in range(count)]).facts
    found = facts.find_photos(Entry("hide_photo", source=SOURCE, photo=str(number)) for number in range(count + 5))
    assert found.tolist() == [*range(count), *[-1] * 5]
