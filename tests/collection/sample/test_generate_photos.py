import pytest
from django.core.management import CommandError, call_command

from collection.models import Photo

pytestmark = pytest.mark.usefixtures("data_folder")


def test_a_generated_file_can_be_imported(tmp_path):
    call_command("generate_photos", tmp_path / "town.jsonl", photos=120, seed=3)
    call_command("import_photos", str(tmp_path / "town.jsonl"))
    assert Photo.objects.count() == 120


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("new.jsonl", {"photos": 0}, "between 1 and 10,000,000"),
        ("new.jsonl", {"photos": 10**9}, "between 1 and 10,000,000"),
        ("new.jsonl", {"seed": -1}, "negative"),
        ("new.csv", {}, "must end in .jsonl"),
        ("missing/new.jsonl", {}, "cannot be written"),
        ("mine.jsonl", {}, "exists already"),
    ],
)
def test_bad_arguments_are_refused_and_change_nothing(tmp_path, name, options, cause):
    mine = tmp_path / "mine.jsonl"
    mine.write_text("my photos")
    with pytest.raises(CommandError, match=cause):
        call_command("generate_photos", tmp_path / name, **options)
    assert list(tmp_path.glob("*.*")) == [mine]
    assert mine.read_text() == "my photos"
