from collections import Counter, defaultdict
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from collection.sample import generate_records, names, town
from collection.sample.generate import SAMPLE_PHOTOS, SAMPLE_SEED, generate_scenes
from collection.text import tag_key


@pytest.fixture(scope="module")
def scenes():
    return list(generate_scenes(SAMPLE_PHOTOS, SAMPLE_SEED))


@pytest.fixture(scope="module")
def records(scenes):
    return [record for record, _ in scenes]


@pytest.fixture(scope="module")
def many_towns():
    return list(generate_records(40_000, seed=2))


def counts_of(records):
    return Counter(tag for record in records for tag in record.tags)


def test_a_seed_names_one_collection():
    assert list(generate_records(300, seed=5)) == list(generate_records(300, seed=5))
    assert list(generate_records(300, seed=5)) != list(generate_records(300, seed=6))


@given(photos=st.integers(0, 150), seed=st.integers(0, 2**64))
def test_any_size_gives_that_many_clean_records(photos, seed):
    records = list(generate_records(photos, seed))
    assert len({record.id for record in records}) == len(records) == photos
    for record in records:
        assert record.title
        assert len(set(record.tags)) == len(record.tags)
        assert all(tag and tag == tag_key(tag) for tag in record.tags)


def test_every_record_says_that_it_is_generated(records):
    assert all(record.source.startswith("Generated") and record.license.startswith("Generated") for record in records)
    assert all(record.owner.startswith("Simulated ") for record in records)


@pytest.mark.parametrize(
    "dimension",
    [town.YEARS, town.SEASONS, town.CAMERAS, town.COLOURS, town.WEATHER, town.HOURS, [d.name for d in town.DISTRICTS]],
)
def test_a_planted_dimension_splits_a_good_part_of_the_sample(records, dimension):
    told = [set(record.tags) & set(dimension) for record in records]
    assert max(map(len, told)) == 1
    assert sum(map(len, told)) > 0.3 * len(records)
    assert set().union(*told) == set(dimension)


def test_tags_tell_the_truth_about_scene_and_date(scenes):
    animals = {animal for district in town.DISTRICTS for animal in district.animals}
    for record, scene in scenes:
        tags = set(record.tags)
        assert tags & animals <= {scene.animal}
        assert tags & set(town.WEATHER) <= {scene.weather}
        assert tags & set(town.YEARS) <= {str(record.taken.year)}
        assert tags & set(town.MONTHS) <= {town.MONTHS[record.taken.month - 1]}
        assert not {"sunshine", "night"} <= tags
        assert "snow" not in tags or record.taken.month in (12, 1, 2)


def test_some_photographers_tag_in_bulk(records):
    copies = Counter((record.owner, *record.tags) for record in records)
    repeated = sum(count for count in copies.values() if count > 1)
    assert 0.03 < repeated / len(records) < 0.25


def test_photographers_use_private_tags_plurals_and_awards(records):
    owners, counts = defaultdict(set), counts_of(records)
    for record in records:
        for tag in record.tags:
            owners[tag].add(record.owner)
    assert sum(count >= 20 and len(owners[tag]) == 1 for tag, count in counts.items()) >= 3
    assert 0 < counts["churches"] < counts["church"]
    assert sum(counts[award] > 0 for award in names.AWARDS) >= 10


def test_a_large_collection_has_a_long_tail(many_towns):
    counts = counts_of(many_towns)
    assert 11 < counts.total() / len(many_towns) < 13
    assert len(counts) > 0.4 * len(many_towns)
    assert 0.35 < sum(count == 1 for count in counts.values()) / len(counts) < 0.6
    assert len({tuple(record.tags) for record in many_towns}) > 0.85 * len(many_towns)


def test_tags_of_the_tail_keep_company(many_towns):
    middling = {tag for tag, count in counts_of(many_towns).items() if 30 <= count <= 100}
    pairs = Counter(pair for each in many_towns for pair in combinations(sorted(middling.intersection(each.tags)), 2))
    # By chance, two such tags would share less than one photo.
    assert sum(count >= 10 for count in pairs.values()) > len(middling)


def test_invented_words_differ():
    numbers = [*range(30_000), *range(400_000, 430_000), *range(10**9, 10**9 + 1000)]
    words = {names.invented(number) for number in numbers}
    assert len(words) == len(numbers)
    assert all(word.isascii() and word.isalpha() for word in words)
