import io

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from collection.curation import add_rules, delete_rules
from collection.curation.entries import tidied
from collection.errors import Refused
from collection.importing import ImportOptions, import_records, import_source
from collection.models import Rule, Tagging
from collection.records import Record
from collection.rulebook import Action, Entry

RULES = [
    Entry("merge", "chiese", "church"),
    Entry("hide", '=cmd, "quoted"; 東京'),
    Entry("setting", "facets.overlap", "0.1"),
    Entry("edit_photo", "taken", "2010-08-14T18:23:36", "trip", "007"),
    Entry("hide_photo", source="trip", photo="-1"),
]


def run(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


def test_rules_travel_between_sites_unchanged_and_twice_is_once(data_folder, tmp_path):
    add_rules([Entry("setting", "facets.overlap", "0.5")], "ana")
    add_rules(RULES, "ana")
    run("export_rules", path := tmp_path / "rules.csv")
    delete_rules(Rule.objects.all(), "ana")
    assert run("import_rules", path, "--author", "ben") == "rules.csv: 5 rules added, 0 already there.\n"
    assert run("import_rules", path) == "rules.csv: 0 rules added, 5 already there.\n"
    assert list(Rule.entries().values()) == RULES
    assert set(Rule.objects.values_list("author", flat=True)) == {"ben"}


def test_without_rules_on_photos_there_are_three_columns(data_folder, tmp_path):
    run("export_rules", tmp_path / "none.csv")
    assert "0 rules added" in run("import_rules", tmp_path / "none.csv")
    add_rules(RULES[:1], "ana")
    assert run("export_rules", "-").splitlines() == ["action,tag,target", "merge,chiese,church"]


def test_a_table_is_read_as_a_spreadsheet_saves_it(data_folder, tmp_path):
    (path := tmp_path / "r.csv").write_text(
        "Target;Tag;Action\r\nChurch; église ;Merge\r\n;;\r\n;a*;Hide pattern\r\n", "utf-16"
    )
    run("import_rules", path)
    assert list(Rule.entries().values()) == [Entry("merge", "église", "Church"), Entry("hide_pattern", "a*")]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("action,tag,target\nhide,a,\nmerge,b,\n", "r.csv, line 3: A merge rule needs"),
        ("action,tag,target\nmerge,a,b\nmerge,b,a\n", "a → b → a"),
        ("from,to\na,b\n", "no column action or tag"),
    ],
)
def test_a_bad_table_is_refused_whole(data_folder, tmp_path, text, reason):
    (path := tmp_path / "r.csv").write_text(text)
    with pytest.raises(CommandError, match=reason):
        run("import_rules", path)
    assert not Rule.objects.exists()


@given(st.builds(Entry, st.sampled_from(Action) | st.text(), *[st.sampled_from(["", "taken"]) | st.text()] * 4))
def test_any_row_is_refused_or_tidied_for_good(entry):
    try:
        tidy = tidied(entry)
    except Refused:
        return
    assert tidied(tidy) == tidy


def test_sidecars_hold_the_cleaned_tags_and_are_read_back(data_folder, tmp_path):
    records = [Record(name, ["chiese", "junk", "R&D <1>"], image=f"2010/{name}.jpg") for name in ("a", "hidden")]
    import_records("trip", [*records, Record("../x", ["far"], image="https://example.org/x.jpg")], folder=tmp_path)
    add_rules([RULES[0], Entry("hide", "junk"), Entry("hide_photo", source="trip", photo="hidden")], "ana")
    out = tmp_path / "out"
    assert run("export_sidecars", out).startswith("Wrote 2 sidecars")
    assert {path.relative_to(out).as_posix() for path in out.rglob("*.xmp")} == {"trip/2010/a.jpg.xmp", "trip/.._x.xmp"}

    Image.new("RGB", (8, 6)).save(out / "trip/2010/a.jpg")
    import_source(out, ImportOptions(no_auto_tags=True))
    read = Tagging.objects.filter(photo__source__name="out").values_list("tag__key", flat=True)
    assert sorted(read) == ["church", "r&d <1>"]
    for folder, reason in ((out / "inner", "inside the source"), (tmp_path, "not empty")):
        with pytest.raises(CommandError, match=reason):
            run("export_sidecars", folder)
