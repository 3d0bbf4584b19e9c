import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from collection.errors import Refused
from collection.importing import ImportOptions, import_records, import_sample, import_source, remove_source, staging
from collection.models import Photo, Source, Spelling, State, Tag, Tagging, User
from collection.records import Record
from collection.signals import changing
from tests.collection.inputs import counts, every_row, jsonl, put, rows, stored, stored_tags

pytestmark = pytest.mark.usefixtures("data_folder")


@pytest.fixture
def small_transactions(monkeypatch):
    monkeypatch.setattr(staging, "ROWS_A_TRANSACTION", 10)


def test_a_second_import_changes_nothing(tmp_path):
    path = jsonl(tmp_path / "a.jsonl", *rows(3, owner="ana"))
    assert counts(import_source(path)) == (3, 0, 0, 0)
    before = every_row()
    assert counts(import_source(path)) == (0, 0, 3, 0)
    assert every_row() == before


def test_tags_are_updated_with_removals_and_nothing_is_left_behind():
    import_records("a", [Record("1", ["Old", "kept"], owner="ana"), Record("2", ["b", "a"])])
    report = import_records("a", [Record("1", ["kept", "new"], owner="ben"), Record("2", ["a", "b"])])
    assert counts(report) == (0, 1, 1, 0)
    assert stored_tags() == {"1": ["kept", "new"], "2": ["a", "b"]}
    assert [model.objects.count() for model in (Photo, Tagging, Tag, Spelling, User)] == [2, 4, 4, 0, 1]


def test_photos_that_have_gone_are_deleted_only_with_prune():
    import_records("other", [Record("2", [])])
    import_records("a", [Record("1", []), Record("2", [])])
    assert import_records("a", [Record("1", [])]).gone == 1
    assert len(stored()) == 3
    assert import_records("a", [Record("1", [])], ImportOptions(prune=True)).removed == 1
    assert set(stored()) == {("a", "1"), ("other", "2")}


def test_an_empty_source_prunes_nothing():
    import_records("a", [Record("1", [])])
    with pytest.raises(Refused, match="no photos"):
        import_records("a", [], ImportOptions(prune=True))
    assert len(stored()) == 1


def test_a_dry_run_counts_and_writes_nothing():
    import_records("a", [Record("1", ["a"]), Record("2", [])])
    with CaptureQueriesContext(connection) as queries:
        report = import_records("a", [Record("1", ["b"]), Record("3", [])], ImportOptions(dry_run=True, prune=True))
    assert (counts(report), report.removed) == ((1, 1, 0, 0), 1)
    assert all(query["sql"].startswith(("SELECT", "DECLARE")) for query in queries)


def test_a_late_bad_line_changes_nothing_in_any_source_of_the_command(tmp_path, small_transactions):
    first = jsonl(tmp_path / "a.jsonl", *rows(20))
    import_source(first)
    before = every_row()
    jsonl(first, *rows(30, "Changed", owner="ana"))
    second = jsonl(tmp_path / "b.jsonl", *rows(30, "other"), {"id": "last", "tags": 7})
    with pytest.raises(CommandError, match=r"b.jsonl, line 31"):
        call_command("import_photos", first, second)
    assert every_row() == before


def test_nothing_is_visible_until_the_end(small_transactions):
    import_records("a", [Record(str(n), ["old"]) for n in range(10)])
    seen = []

    def records():
        for n in range(20):
            seen.append((sorted(Photo.objects.current().values_list("title", flat=True)), Photo.objects.count()))
            yield Record(str(n), ["new"], title="new")

    import_records("a", records())
    assert all(titles == [""] * 10 for titles, _ in seen)
    assert seen[-1][1] > 20
    assert State.read().revision == 2


def test_a_repeated_id_is_skipped_if_equal_and_else_refused(tmp_path):
    one = {"id": "1", "tags": ["a"]}
    assert counts(import_source(jsonl(tmp_path / "a.jsonl", one, one))) == (1, 0, 0, 1)
    with pytest.raises(Refused, match=r"line 2: the id '1' was already used.*--id-column"):
        import_source(jsonl(tmp_path / "a.jsonl", one, {"id": "1", "tags": ["b"]}))


def test_a_veto_stops_imports_and_removals_but_not_what_changes_nothing():
    def veto(**_):
        raise Refused("A study is running.")

    import_records("a", [Record("1", ["a"])])
    before = every_row()
    changing.connect(veto)
    try:
        assert import_records("a", [Record("1", ["a"])]).unchanged == 1
        for change in (lambda: import_records("b", [Record("1", [])]), lambda: remove_source("a")):
            with pytest.raises(Refused, match="study"):
                change()
    finally:
        changing.disconnect(veto)
    assert every_row() == before


@pytest.mark.parametrize("name", ["real", "sample"])
def test_the_first_real_import_replaces_the_sample(tmp_path, name):
    import_sample(jsonl(tmp_path / "generated" / "sample.jsonl", *rows(5)))
    with pytest.raises(Refused):
        import_source(put(tmp_path / "bad.jsonl", "{"))
    assert len(stored()) == 5
    assert counts(import_source(jsonl(tmp_path / f"{name}.jsonl", *rows(2)))) == (2, 0, 0, 0)
    assert set(stored()) == {(name, "0"), (name, "1")}
    assert list(Source.objects.values_list("kind", "notice")) == [("table", "")]


def test_commands_import_list_and_remove(tmp_path, capsys):
    call_command("import_photos", jsonl(tmp_path / "trip.jsonl", *rows(2), {"id": "x", "tags": []}), min_tags=2)
    assert capsys.readouterr().out.splitlines()[-2:] == [
        "Skipped (1), fewer than 2 tags: line 3",
        "trip: 2 added, 0 updated, 0 unchanged, 1 skipped.",
    ]
    call_command("sources")
    assert capsys.readouterr().out.splitlines()[1].split() == ["trip", "table", "2", str(tmp_path / "trip.jsonl")]
    with pytest.raises(CommandError, match=r"no source 'trap'. The sources are: trip"):
        call_command("remove_source", "trap")
    call_command("remove_source", "trip")
    assert every_row()[1:] == [[]] * 6
