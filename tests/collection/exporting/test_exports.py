import csv
import gzip
import io
import json
import re

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from collection.curation import add_rules
from collection.exporting.formats import ExportedPhoto, encode
from collection.importing import import_records, import_source, remove_source
from collection.records import Record, photo_ref
from collection.rulebook import Entry
from collection.text import tag_key, tidy
from tests.collection.inputs import build_index, counts, picture, put, read, stored

RECORDS = [
    Record("1", ["Pisa", "tower", "private"], "=SUM(A1)", "ana", taggers={"tower": ["ben", ""]}),
    Record("-2", ["Pisa", "towers", "a;=1", "@home"], "'quoted", "+ben"),
    Record("3", ["New York"], "Hidden"),
]


@pytest.fixture
def curated(data_folder):
    import_records("trip", RECORDS)
    hidden = Entry("hide_photo", source="trip", photo="3")
    add_rules([Entry("merge", "towers", "tower"), Entry("hide", "private"), hidden], "curator")


def taggings(photos):
    return {
        (*key, tag_key(tag), user)
        for key, photo in photos.items()
        for tag in photo.tags
        for user in (photo.taggers or {}).get(tag, [photo.owner])
    }


def export_and_import(path, *flags):
    call_command("export_photos", path, *flags)
    for name in {source for source, _ in stored()}:
        remove_source(name)
    import_source(path)
    return stored()


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv", "out.csv.gz"])
def test_a_raw_export_comes_back_whole(curated, tmp_path, name):
    import_records("other", [Record("1", ["one word"], width=4, height=3, page="https://example.org/1")])
    before = stored()
    assert export_and_import(tmp_path / name, "--raw") == before


def test_an_export_shows_what_visitors_see(curated, capsys):
    call_command("export_photos", "-")
    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    assert (first["tags"], first["taggers"]) == (["Pisa", "tower"], {"tower": ["", "ben"]})
    assert set(second["tags"]) == {"Pisa", "tower", "a;=1", "@home"}


def test_importing_an_export_into_its_own_site_changes_nothing(data_folder, tmp_path):
    picture(tmp_path / "photos" / "a.jpg", ["a"])
    import_source(tmp_path / "photos")
    call_command("export_photos", tmp_path / "out.csv")
    assert counts(import_source(tmp_path / "out.csv")) == counts(import_source(tmp_path / "photos")) == (0, 0, 1, 0)


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_awkward_tags_survive(shared, data_folder, tmp_path, name):
    path = shared / "data" / "awkward-tags.jsonl"
    rows = [json.loads(line) for line in path.read_text().splitlines()]
    import_source(path)
    expected = {("awkward-tags", row["id"], tag_key(str(tag)), row["owner"]) for row in rows for tag in row["tags"]}
    assert taggings(export_and_import(tmp_path / name)) == expected


def test_every_lastfm_tagging_survives(shared, data_folder, tmp_path):
    path = shared / "data" / "lastfm-taggings.tsv.gz"
    rows = [line.split("\t") for line in gzip.decompress(path.read_bytes()).decode().rstrip("\n").split("\n")[1:]]
    import_source(path)
    expected = {("lastfm-taggings", item, tag_key(tag), user) for user, item, _, tag in rows}
    assert taggings(export_and_import(tmp_path / "out.csv")) == expected


TEXTS = st.text("=+-@'\";,|[]#\\ aé＝\t\n", min_size=1, max_size=6).map(tidy).filter(bool)


@given(TEXTS, TEXTS, st.lists(TEXTS, max_size=3, unique=True))
def test_any_text_survives_csv_and_no_cell_is_a_formula(tmp_path_factory, photo_id, title, tags):
    photo = ExportedPhoto(photo_id, title, title, tags, "", "", "", "", None, None, "source", None)
    content = b"".join(encode([photo], "csv"))
    cells = [cell for row in csv.reader(io.StringIO(content.decode())) for cell in row]
    assert not [cell for cell in cells if re.match(r"\s*[=+\-@＝]", cell)]
    back = read(put(tmp_path_factory.getbasetemp() / "out.csv", content))[photo_id]
    assert (back.title, back.owner, back.spellings) == (title, title, sorted(tags))


def test_a_bad_target_is_refused(curated, tmp_path):
    for target, cause in (("out.xlsx", "must end in"), ("missing/out.csv", "No such file")):
        with pytest.raises(CommandError, match=cause):
            call_command("export_photos", tmp_path / target)


def test_a_download_holds_the_filtered_visible_photos(curated, client, settings):
    build_index(settings)

    def download(query):
        return client.get(f"{reverse('download')}?{query}")

    assert [json.loads(line)["id"] for line in download("sort=title&page=9").getvalue().splitlines()] == ["-2", "1"]
    response = download("tag=pisa&not=@home&format=csv")
    assert response["Content-Disposition"] == 'attachment; filename="photos.csv"'
    (row,) = csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig")))
    assert (row["title"], row["tags"]) == ("'=SUM(A1)", "Pisa; tower")
    assert download("tag=private").getvalue() == b""
    assert download("format=xml").status_code == 400


def test_a_download_gives_addresses_of_local_pictures(data_folder, client, settings, tmp_path):
    import_source(picture(tmp_path / "photos" / "a.jpg").parent)
    build_index(settings)
    image = json.loads(client.get(reverse("download")).getvalue())["image"]
    assert image == "http://testserver" + reverse("picture", args=[photo_ref("photos", "a.jpg")])
