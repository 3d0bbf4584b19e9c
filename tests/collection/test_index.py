"""The index against plain sets."""

import random
from collections import Counter
from datetime import datetime, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from collection.index.arrays import Strings
from collection.index.build import SOURCE, index_from_records
from collection.query import SORTS, Query
from collection.records import Record
from collection.rulebook import Entry

TAGS = [f"t{number}" for number in range(40)]


def random_records(count):
    chance = random.Random(count)
    weights = [1 / (1 + rank) ** 2 for rank in range(len(TAGS))]
    return [
        Record(
            id=str(number),
            tags=chance.choices(TAGS, weights, k=chance.randrange(6)),
            title=chance.choice(["", "Alpha", "beta", "Écho"]),
            owner=chance.choice(["", "ana", "ben"]),
            taken=chance.choice([None, datetime(1960, 1, 1) + timedelta(days=chance.randrange(9000))]),
        )
        for number in range(count)
    ]


RECORDS = random_records(700)
HIDDEN = [Entry("hide", "t2"), Entry("hide_user", "ben"), Entry("hide_photo", source=SOURCE, photo="7")]
VISIBLE = [record for record in RECORDS if record.owner != "ben" and record.id != "7"]
tag_groups = st.lists(st.sampled_from([*TAGS[:14], "unknown"]), min_size=1, max_size=3).map(tuple)
queries = st.builds(
    Query,
    clauses=st.lists(tag_groups, max_size=2).map(tuple),
    excluded=st.just(()) | tag_groups,
    owner=st.sampled_from(["", "", "ana", "ben", "nobody"]),
    since=st.sampled_from(["", "", "1965", "1975-06"]),
    until=st.sampled_from(["", "", "1969-12-31", "1980"]),
)


@pytest.fixture(scope="module")
def index():
    return index_from_records(RECORDS, HIDDEN)


def shown_tags(record):
    return set(record.tags) - {"t2"}


def fits(record, query):
    first, last = query.period
    return (
        all(shown_tags(record) & set(clause) for clause in query.clauses)
        and not shown_tags(record) & set(query.excluded)
        and query.owner in ("", record.owner)
        and (not (query.since or query.until) or (record.taken is not None and first <= record.taken <= last))
    )


def ids(index, photos):
    return [index.photo(photo).id for photo in photos.tolist()]


@given(queries, st.lists(tag_groups, max_size=4))
def test_a_subset_and_its_counts_are_exact(index, query, groups):
    expected = [record for record in VISIBLE if fits(record, query)]
    subset = index.select(query)
    assert subset.count == len(expected)
    assert set(ids(index, subset.photos())) == {record.id for record in expected}
    counts = {index.tag_keys[tag]: count for tag, count in enumerate(subset.tag_counts()) if count}
    assert counts == Counter(tag for record in expected for tag in shown_tags(record))
    numbers = [[tag for tag in map(index.tag_number, group) if tag is not None] for group in groups]
    assert subset.count_any(numbers).tolist() == [sum(bool(shown_tags(r) & set(g)) for r in expected) for g in groups]


@given(queries, st.sampled_from(list(SORTS)), st.integers(0, 500))
def test_pages_and_ranks_agree_with_the_whole_order(index, query, sort, offset):
    subset = index.select(query)
    whole = subset.page(sort, 0, subset.count).tolist()
    assert sorted(whole) == subset.photos().tolist()
    page = subset.page(sort, offset, 30).tolist()
    assert page == whole[offset : offset + 30]
    assert [subset.rank(sort, photo) for photo in page] == list(range(offset, offset + len(page)))


def test_each_sort_order_puts_photos_without_its_value_last(index):
    def column(sort, field):
        return [getattr(index.photo(photo), field) for photo in index.everything.page(sort, 0, 1000).tolist()]

    dates = sorted(record.taken.isoformat() for record in VISIBLE if record.taken)
    undated = [""] * (len(VISIBLE) - len(dates))
    assert column("oldest", "taken") == dates + undated
    assert column("newest", "taken") == dates[::-1] + undated
    assert list(dict.fromkeys(column("title", "title"))) == ["Alpha", "beta", "Écho", ""]


@given(queries, st.integers(1, 600))
def test_a_sample_is_distinct_photos_of_the_subset(index, query, limit):
    subset = index.select(query)
    sample = subset.sample(limit).tolist()
    assert len(set(sample)) == min(limit, subset.count)
    assert all(photo in subset for photo in sample)


def test_builders_see_nothing_hidden(index):
    rows = index.visible_photo_tags()
    assert np.array_equal(np.bincount(rows.items, minlength=index.tag_count), index.tag_counts)
    assert index.find_tag("t2") is None


def test_an_empty_collection_answers_every_query():
    subset = index_from_records([]).select(Query.parse("tag=a&not=b&q=tower&owner=ana&from=2001"))
    assert (subset.count, subset.page("title", 0, 30).tolist(), subset.tag_counts().tolist()) == (0, [], [])


def test_a_tag_is_shown_in_its_commonest_spelling():
    spellings = ["pisa", "Pisa", "PISA", "Pisa", "Rome", "rome"]
    index = index_from_records(Record(str(number), [tag]) for number, tag in enumerate(spellings))
    assert index.tag_names.tolist() == ["Pisa", "Rome"]


def test_many_users_on_one_tag_are_votes_for_one_photo():
    index = index_from_records([Record("1", ["jazz", "live"], taggers={"jazz": ["ana", "ben"]})])
    jazz = index.find_tag("jazz")
    assert (index.tag_counts[jazz], index.tag_users[jazz], index.votes[jazz]) == (1, 2, 2)
    assert index.taggers_of(0) == {jazz: ["ana", "ben"], index.find_tag("live"): [""]}


@given(st.lists(st.text("abé中", max_size=200), max_size=12), st.text("abé中", min_size=1, max_size=4))
def test_packed_texts_are_searched_like_plain_ones(texts, piece):
    texts = sorted(texts)
    packed = Strings.of(texts)
    assert packed.tolist() == texts
    assert packed.containing(piece).tolist() == [place for place, text in enumerate(texts) if piece in text]
    assert packed.starting_with(piece).tolist() == [place for place, text in enumerate(texts) if text.startswith(piece)]


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("TOWER", {"title", "squashed"}),
        ("tower, leaning", {"squashed"}),
        ("ete", {"accents"}),
        ("Tromsö", {"accents"}),
        ("art", {"prefix"}),
        ("c++", {"symbols"}),
        ("🌻", {"symbols"}),
        ("子園", {"unspaced"}),
        ("bell/tower", {"title"}),
        ("secret", set()),
    ],
)
def test_search_looks_in_titles_and_visible_tags(search, found):
    records = [
        Record("title", ["party", "church"], "The bell tower."),
        Record("squashed", ["leaningtowerofpisa", "secret"]),
        Record("accents", ["l'été"], "Tromsø"),
        Record("prefix", ["artists"]),
        Record("symbols", ["C++", "🌻"]),
        Record("unspaced", ["甲子園"]),
    ]
    index = index_from_records(records, [Entry("hide", "secret")])
    assert set(ids(index, index.select(Query(text=search)).photos())) == found
