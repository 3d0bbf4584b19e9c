from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from collection.curation.finding import find_tags
from collection.curation.outlook import Outlook
from collection.curation.writing import checked_additions
from collection.errors import Refused
from collection.index.build import SOURCE, index_from_records
from collection.records import Record
from collection.rulebook import Entry, book_of, in_force

tags = st.sampled_from("abcdef")
photos = st.lists(st.sets(st.sampled_from("abcd")), min_size=1, max_size=5)
rules = st.builds(Entry, st.sampled_from(["merge", "rename", "imply"]), tags, tags) | st.builds(
    Entry, st.sampled_from(["add_tag", "remove_tag"]), tags, st.just(""), st.just(SOURCE), st.sampled_from("0129")
)


@given(photos, st.lists(rules, max_size=8))
def test_it_shows_what_the_next_snapshot_will_whether_or_not_that_is_built(tag_sets, attempts):
    records, entries = [Record(str(number), sorted(each)) for number, each in enumerate(tag_sets)], []
    for attempt in attempts:
        with suppress(Refused):
            entries += checked_additions(entries, [attempt])
    built = index_from_records(records, [entries[place] for place in in_force(entries)])
    expected = {built.tag_keys[tag]: built.tag_photos[tag].tolist() for tag in built.tag_counts.nonzero()[0]}

    for index in (index_from_records(records), built):
        outlook = Outlook(index, book_of(entries))
        found = {key: outlook.photos_with(key).photos().tolist() for key in find_tags(outlook)[0:9]}
        assert {key: numbers for key, numbers in found.items() if numbers} == expected
        for number in range(len(records)):
            assert outlook.tags_of(outlook.photo(number)) == sorted(key for key in expected if number in expected[key])
