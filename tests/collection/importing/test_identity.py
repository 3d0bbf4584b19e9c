import shutil

import pytest

from collection.errors import Refused
from collection.importing import ImportOptions, import_source, import_sources
from collection.models import Source
from tests.collection.inputs import counts, every_row, exif, jsonl, picture, rows, stored

pytestmark = pytest.mark.usefixtures("data_folder")


def names():
    return sorted(Source.objects.values_list("name", flat=True))


def test_two_sources_with_the_same_ids_and_file_name_are_both_kept(tmp_path):
    paths = [jsonl(tmp_path / word / "photos.jsonl", *rows(3, word)) for word in ("cats", "dogs")]
    assert [report.added for report in import_sources(paths)] == [3, 3]
    assert [report.unchanged for report in import_sources(paths[::-1])] == [3, 3]
    assert (names(), len(stored())) == (["photos", "photos-2"], 6)


def test_a_renamed_file_is_the_same_source_even_if_edited(tmp_path):
    import_source(old := jsonl(tmp_path / "old.jsonl", *rows(4)))
    old.unlink()
    report = import_source(jsonl(tmp_path / "new.jsonl", *rows(3), {"id": "3", "tags": ["edited"]}))
    assert (counts(report), names()) == ((0, 1, 3, 0), ["old"])
    assert "Recognised as the source 'old'" in report.notes[0]
    assert Source.objects.get().location == str(tmp_path / "new.jsonl")


def test_an_exact_copy_is_the_same_source(tmp_path):
    import_source(jsonl(tmp_path / "a.jsonl", *rows(4)))
    assert import_source(jsonl(tmp_path / "b.jsonl", *rows(4))).unchanged == 4


PICTURED = [row | {"image": f"https://example.org/{row['id']}.jpg"} for row in rows(4)]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (rows(4), rows(5)),
        (rows(4), [row | {"tags": ["retagged"]} for row in rows(4)]),
        ([{"id": "1", "tags": ["a"]}], [{"id": "1", "tags": ["b"]}]),
        (PICTURED, [row | {"id": f"new{row['id']}"} for row in PICTURED]),
    ],
    ids=["a newer copy", "the same titles", "nothing but ids", "the same pictures under new ids"],
)
@pytest.mark.parametrize("answer", ["a", "b"])
def test_doubt_stops_the_import_until_source_settles_it(tmp_path, first, second, answer):
    import_source(jsonl(tmp_path / "a.jsonl", *first))
    before, path = every_row(), jsonl(tmp_path / "b.jsonl", *second)
    with pytest.raises(Refused, match=r"--source 'a'.*--source 'b'"):
        import_source(path)
    assert every_row() == before
    import_source(path, ImportOptions(source=answer))
    assert names() == sorted({"a", answer})
    assert import_source(path).unchanged == len(second)


def test_other_photos_under_the_ids_of_a_vanished_file_are_in_doubt(tmp_path):
    import_source(old := jsonl(tmp_path / "a.jsonl", *rows(3, "cats")))
    old.unlink()
    with pytest.raises(Refused, match="no longer where it was"):
        import_source(jsonl(tmp_path / "b.jsonl", *rows(3, "dogs")))


def test_records_go_to_the_source_that_they_state(tmp_path):
    path = jsonl(tmp_path / "a.jsonl", *rows(2, source="cats"), *rows(2, source="dogs"), *rows(1))
    assert import_source(path).sources == ["cats", "dogs", "a"]
    assert import_source(path).unchanged == 5
    with pytest.raises(Refused, match="its ids name other photos in the source 'cats'"):
        import_source(jsonl(tmp_path / "b.jsonl", *rows(2, "strangers", source="cats")))


def test_a_table_from_elsewhere_opens_no_other_file_of_a_sources_folder(tmp_path):
    import_source(jsonl(tmp_path / "home" / "a.jsonl", *rows(2, image="shown.jpg")))
    shown, private = rows(2, source="a", image="shown.jpg", owner="edited")
    import_source(jsonl(tmp_path / "b.jsonl", shown, private | {"image": "private.jpg"}))
    assert [(photo.owner, photo.image) for photo in stored().values()] == [("edited", "shown.jpg"), ("edited", "")]
    assert Source.objects.get().folder == str(tmp_path / "home")


def test_a_moved_folder_is_the_same_source(tmp_path):
    picture(tmp_path / "old" / "a.jpg", ["a"])
    import_source(tmp_path / "old")
    shutil.move(tmp_path / "old", tmp_path / "new")
    assert counts(import_source(tmp_path / "new")) == (0, 0, 1, 0)
    assert list(Source.objects.values_list("name", "folder")) == [("old", str(tmp_path / "new"))]


def test_two_cameras_folders_with_the_same_file_names_are_both_kept(tmp_path):
    for card in ("one", "two"):
        picture(tmp_path / card / "IMG_0001.jpg", seed=card)
        assert import_source(tmp_path / card).added == 1
    assert names() == ["one", "two"]


def test_the_next_memory_card_in_the_same_slot_overwrites_nothing(tmp_path):
    def card(year):
        for name in ("IMG_0001.jpg", "IMG_0002.jpg"):
            picture(tmp_path / "card" / name, seed=f"{year}{name}", exif=exif(f"{year}:01:01 00:00:00"))
        return tmp_path / "card"

    import_source(card(2011))
    with pytest.raises(Refused, match=r"other pictures.*--source 'card-2'"):
        import_source(card(2012))
    assert {photo.taken[:4] for photo in stored().values()} == {"2011"}


def test_the_folder_above_an_imported_one_does_not_double_it(tmp_path):
    picture(tmp_path / "all" / "2012" / "a.jpg")
    picture(tmp_path / "all" / "b.jpg")
    import_source(tmp_path / "all" / "2012")
    with pytest.raises(Refused, match="--source '2012'"):
        import_source(tmp_path / "all")
    assert counts(import_source(tmp_path / "all", ImportOptions(source="2012"))) == (1, 1, 0, 0)
