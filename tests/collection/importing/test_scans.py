import os

import pytest

from collection.importing import ImportOptions, import_source
from collection.models import State
from collection.sources import folders
from tests.collection.inputs import counts, picture, put, raw_bytes, stored, stored_tags, xmp


@pytest.fixture
def folder(tmp_path, data_folder):
    for name in "abc":
        picture(tmp_path / "photos" / f"{name}.jpg", [name])
    import_source(tmp_path / "photos")
    return tmp_path / "photos"


@pytest.fixture
def opened(folder, monkeypatch):
    names, read_metadata = [], folders.read_metadata
    monkeypatch.setattr(
        folders, "read_metadata", lambda path, *rest: names.append(path.name) or read_metadata(path, *rest)
    )
    return names


def images():
    return {photo.id: photo.image for photo in stored().values()}


def test_a_second_scan_reads_only_what_changed(folder, opened):
    put(folder / "b.xmp", xmp(["sidecar"]))
    assert (counts(import_source(folder)), opened) == ((0, 1, 2, 0), ["b.jpg"])
    assert stored_tags() == {"a.jpg": ["a"], "b.jpg": ["sidecar"], "c.jpg": ["c"]}


def test_a_touched_file_is_read_once_and_is_no_change(folder, opened):
    os.utime(folder / "a.jpg", (1, 1))
    assert [import_source(folder).unchanged for _ in range(2)] == [3, 3]
    assert (opened, State.read().revision) == (["a.jpg"], 1)


def test_a_moved_and_retagged_picture_keeps_its_id(folder):
    (folder / "a.jpg").unlink()
    picture(folder / "Trip" / "renamed.jpg", ["retagged"], seed="a.jpg")
    assert counts(import_source(folder)) == (0, 1, 2, 0)
    assert stored_tags()["a.jpg"] == ["Trip", "retagged"]
    picture(folder / "a.jpg", seed="another")
    assert counts(import_source(folder)) == (1, 0, 3, 0)
    assert (images()["a.jpg"], images()["a.jpg (2)"]) == ("Trip/renamed.jpg", "a.jpg")


def test_a_picture_renamed_as_another_takes_its_name_keeps_its_id(folder):
    (folder / "b.jpg").rename(folder / "d.jpg")
    (folder / "a.jpg").rename(folder / "b.jpg")
    assert counts(import_source(folder)) == (0, 2, 1, 0)
    assert images() == {"a.jpg": "b.jpg", "b.jpg": "d.jpg", "c.jpg": "c.jpg"}


def test_a_photo_whose_file_was_overwritten_never_shows_the_other_picture(folder):
    (folder / "a.jpg").replace(folder / "b.jpg")
    assert (import_source(folder).removed, images()) == (1, {"a.jpg": "b.jpg", "c.jpg": "c.jpg"})


def test_a_picture_edited_in_place_is_the_same_photo(folder):
    picture(folder / "a.jpg", ["a"], size=(20, 20))
    assert counts(import_source(folder)) == (0, 1, 2, 0)


def test_a_raw_file_that_gets_its_jpeg_stays_one_photo(folder):
    put(folder / "d.nef", raw_bytes())
    import_source(folder)
    picture(folder / "d.jpg")
    assert counts(import_source(folder)) == (0, 1, 3, 0)
    (folder / "d.jpg").unlink()
    assert counts(import_source(folder)) == (0, 1, 3, 0)
    assert images()["d.nef"] == "d.nef"


def test_prune_deletes_what_has_gone_but_not_what_is_damaged(folder):
    (folder / "a.jpg").unlink()
    put(folder / "b.jpg", b"damaged")
    report = import_source(folder, ImportOptions(prune=True))
    assert (counts(report), report.removed, set(images())) == ((0, 0, 1, 1), 1, {"b.jpg", "c.jpg"})


def test_a_scan_writes_nothing_into_the_folder(folder):
    def state():
        return {path: (path.stat().st_ctime_ns, path.read_bytes()) for path in folder.rglob("*")}

    before = state()
    import_source(folder, ImportOptions(no_auto_tags=True))
    assert state() == before
