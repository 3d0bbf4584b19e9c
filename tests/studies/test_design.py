import io
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from browser.results import CLOUD_SIZE
from collection.errors import Refused
from collection.importing import import_records
from collection.index.build import index_from_records
from collection.query import Query
from collection.records import Record
from collection.sample import generate_records
from studies.design.conditions import check_settings, parse_settings, settings_hash
from studies.design.drawing import Drawn, deal, draw_photos, draw_queries
from studies.design.editing import Order, create_example, draw_tasks
from studies.design.opening import obstacles, open_study
from studies.design.schedule import Plan
from studies.design.transfer import copy_study, create_study, design_json, design_of, import_study
from studies.models import Question, Study
from tests.studies.designs import COLLECT, EXPLORE, THREE, design, opened, records, ref


def test_a_seed_draws_the_same_tasks(photos):
    assert draw_photos(photos, 6, seed=1) == draw_photos(photos, 6, seed=1) != draw_photos(photos, 6, seed=2)
    assert draw_queries(photos, 3, seed=1) == draw_queries(photos, 3, seed=1)


def test_drawn_queries_fit_a_handful_and_can_be_reached_through_the_cloud():
    index = index_from_records(generate_records(5000))
    drawn = draw_queries(index, 6, seed=5)
    assert len({each.tags[0] for each in drawn}) == 6
    for each in drawn:
        assert 4 <= index.select(Query.parse(each.query)).count <= 12
        for step, tag in enumerate(each.tags):
            subset = index.select(Query(tuple((earlier,) for earlier in each.tags[:step])))
            counts = subset.tag_counts()
            assert ((counts > counts[index.find_tag(tag)]) & (counts < subset.count)).sum() < CLOUD_SIZE


def test_too_small_a_collection_says_so(photos):
    with pytest.raises(Refused, match="need 40 sets of common tags"):
        draw_queries(photos, 40, seed=5)


def test_sets_are_dealt_equally_hard():
    hands = deal([Drawn(difficulty) for difficulty in (4, 1, 6, 2, 5, 3)], 3)
    assert [sum(each.difficulty for each in hand) for hand in hands] == [7, 7, 7]


def test_each_block_starts_with_practice_and_no_photo_comes_twice(photos):
    study = design(*THREE, shuffle_tasks=True)
    tasks = draw_tasks(study, Order(find=2, collect=1, explore=1))
    assert len({task.photo for task in tasks if task.photo}) == 9
    orders = {tuple(Plan(study).tasks_in([2], place, 1)) for place in range(1, 12)}
    assert len(orders) > 1
    assert {(each[0].practice, each[-1].kind, len(each)) for each in orders} == {(True, "explore", 5)}


def test_the_example_makes_do_with_any_collection(publish):
    publish(records(image=""))
    study, _ = create_example()
    assert obstacles(study) == []
    assert not study.tasks.filter(kind="find").exists()


@pytest.mark.parametrize(
    ("tasks", "fault"),
    [
        ([EXPLORE | {"task_set": 1}, EXPLORE | {"task_set": 2}], "Conditions: 3. Sets: 2."),
        ([EXPLORE | {"practice": True}], "not for practice"),
        ([{"photo": 5}], "not in the collection"),
        ([COLLECT | {"query": "tag=nothing"}], "no photo fits"),
    ],
)
def test_a_faulty_study_does_not_open(photos, tasks, fault):
    with pytest.raises(Refused, match=fault):
        opened(design(*THREE, tasks=tasks))


def test_a_study_opens_only_with_its_pictures_loaded_and_the_site_up_to_date(photos):
    study = design(tasks=[EXPLORE, {"photo": ref(0)}])
    with pytest.raises(Refused, match=r"pictures of these tasks: 2\."):
        open_study(study, {f"/thumbnails/{ref(1)}"})
    import_records("more", [Record("1", ["new"])])
    with pytest.raises(Refused, match="catching up"):
        opened(study)
    assert not Study.objects.get().is_open


def test_the_hash_follows_the_settings(photos):
    same = {"facets": "paper"}
    study = design(same, same, same | {"settings": "facets.overlap = 0.3"}, {"facets": "default"})
    hashes = [settings_hash(condition) for condition in study.conditions.all()]
    assert hashes[0] == hashes[1]
    assert len(set(hashes)) == 3


@given(st.text("=. \n1x") | st.from_regex(r"facets\.overlap ?= ?.{0,4}", fullmatch=True))
def test_settings_are_read_or_refused(text):
    try:
        check_settings(text)
    except Refused:
        return
    assert set(parse_settings(text)) <= {"facets.overlap"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_design_survives_export_and_import(person, encoding):
    study = design({"directory": "paper", "settings": "directory.branching = 5"}, tasks=[{"photo": ref(0)}, COLLECT])
    Question.objects.create(study=study, name="mood", kind="choice", text="Ça va?", options="Oui\nNon")
    person(opened(study))
    for number, twin in enumerate(
        [import_study(io.BytesIO(design_json(study).encode(encoding))), copy_study(study)], 2
    ):
        assert (twin.slug, twin.status, twin.participants.count()) == (f"s-{number}", "draft", 0)
        twin.slug = study.slug
        assert design_of(twin) == design_of(study)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "not a study"),
        ({"conditions": [{"name": "A"}]}, "Condition 1: A condition needs"),
        ({"conditions": [{"name": "A", "cloud": True}] * 2}, "Condition 2: .* already exists"),
        ({"conditions": [{"name": "A", "cloud": True, "settings": "facets.overlap = 7"}]}, "from 0 to 1"),
        ({"tasks": [{"kind": "collect"}]}, "Task 1, query"),
        ({"tasks": [{"photo": 1, "study": 1}]}, "no field 'study'"),
        ({"questions": [{"name": "sus", "text": "?"}]}, "built-in"),
        ({"questions": [{"name": "a", "text": "\ud800"}]}, "half of a character"),
    ],
)
def test_a_bad_file_names_its_fault_and_creates_nothing(data_folder, change, message):
    file = io.BytesIO(json.dumps(design_of(design()) | change).encode())
    with pytest.raises(Refused, match=message):
        import_study(file)
    assert Study.objects.count() == 1


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data(), st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.lists(st.none()))
def test_any_value_in_a_file_is_taken_or_refused(data_folder, data, value):
    Study.objects.all().delete()
    file = design_of(design(tasks=[COLLECT]))
    part = data.draw(st.sampled_from([file, file["study"], *file["conditions"], *file["tasks"]]))
    part[data.draw(st.sampled_from(sorted(part)))] = value
    try:
        created = [create_study(file)]
    except Refused:
        created = []
    assert Study.objects.count() == 1 + len(created)


def test_no_query_is_drawn_that_a_facets_variants_would_widen(publish):
    publish([*records(), *(Record(f"more-{n}", ["churches", "italy", "2008"]) for n in range(5))])
    for seed in range(4):
        tasks = draw_tasks(design(slug=f"s{seed}"), Order(find=0, collect=3, practice=False, seed=seed))
        assert not any("church" in task.query for task in tasks)
