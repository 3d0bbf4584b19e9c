import os

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from collection.errors import Refused
from collection.importing.uploads import import_table, preview_table, store_upload
from collection.progress import silent
from tests.collection.inputs import counts, picture_bytes, stored
from tests.uploading import add_pictures

pytestmark = pytest.mark.usefixtures("data_folder")


def table(text, name="My photos.csv"):
    return store_upload(SimpleUploadedFile(name, text.encode()), "tables")


def test_pictures_get_their_keywords_and_the_given_tags(settings):
    files = [SimpleUploadedFile("../Tower.JPG", picture_bytes(["pisa"])), SimpleUploadedFile("a.jpg", b"<html>")]
    assert counts(add_pictures(files, ["trip"])) == (1, 0, 0, 1)
    (photo,) = stored().values()
    assert (photo.title, photo.tags, photo.source) == ("Tower", ["pisa", "trip"], "uploads")
    assert list(settings.MEDIA_ROOT.rglob("*.*")) == [settings.MEDIA_ROOT / photo.image]


def test_uploading_a_picture_again_adds_tags():
    for tag in ("one", "two"):
        add_pictures([SimpleUploadedFile(f"{tag}.jpg", picture_bytes())], [tag])
    assert [photo.tags for photo in stored().values()] == [["one", "two"]]


def test_a_table_is_previewed_and_then_imported():
    upload = table("Nr;Motive\n1;a|b\n2;c\n")
    with pytest.raises(Refused, match=r"My photos.csv.*--tags-column"):
        preview_table(upload, {})
    preview = preview_table(upload, options := {"tags_column": "Motive"})
    assert "Tags are split at vertical bars." in preview.how
    assert ([photo.spellings for photo in preview.photos], stored()) == ([["a", "b"], ["c"]], {})
    assert import_table(silent, upload, options)[-1] == "My photos: 2 added, 0 updated, 0 unchanged, 0 skipped."
    assert "1 updated, 1 unchanged" in import_table(silent, table("Nr;Motive\n1;a|b\n2;d\n"), options)[-1]


def test_old_tables_make_way_for_new_ones(settings):
    old, recent = table("id,tags\n1,old\n"), table("id,tags\n1,recent\n")
    os.utime(settings.MEDIA_ROOT / old[0], (1, 1))
    table("id,tags\n1,new\n")
    assert preview_table(recent, {}).photos
    with pytest.raises(Refused, match="no longer stored"):
        preview_table(old, {})


def test_an_uploaded_table_names_no_file_of_the_host():
    add_pictures([SimpleUploadedFile("a.jpg", picture_bytes())])
    import_table(silent, table("id,tags,image\n1,a,tables/other.jpg\n"), {})
    import_table(silent, table("id,tags,image\n2,a,tables/other.jpg\n"), {"source": "uploads"})
    assert [photo.image for photo in stored().values() if photo.id in "12"] == ["", ""]


def test_a_preview_finds_an_abbreviated_id_and_warns_before_the_import():
    preview = preview_table(table("Inv. Nr.,Title,Tags,Date\nA1,Mill,a;b,spring?\nA2,Barn,b;c,2001\n"), {})
    assert [photo.id for photo in preview.photos] == ["A1", "A2"]
    assert preview.how[-1].startswith("Warning") and "date" in preview.how[-1]
