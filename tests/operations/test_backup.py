"""Backups are tested by restoring them."""

import json
import shutil
import stat
from zipfile import ZipFile

import pytest
from PIL import Image

from tests.operations.sites import wait_until

PHOTOS = "SELECT count(*) FROM collection_photo"


@pytest.fixture(scope="module")
def site(new_site, tmp_path_factory):
    site, folder = new_site(), tmp_path_factory.mktemp("inputs")
    site.run("generate_photos", folder / "town.jsonl", "--photos", 500)
    site.start(folder / "town.jsonl", "--source", "town").ready()
    (folder / "rules.csv").write_text("action,tag,target\nhide,summer,\n")
    site.run("import_rules", folder / "rules.csv")
    Image.new("RGB", (60, 40), "teal").save(folder / "teal.jpg")
    site.upload(folder / "teal.jpg", "teal")
    return site.ready()


@pytest.fixture(scope="module")
def backup(site):
    site.run("backup", path := site.data.parent / "backup.zip")
    return path


def shows_the_upload(site):
    [photo] = site.visitor.json("/api/browse/?tag=teal")["photos"]
    return site.visitor.get(photo["thumbnail"]).status_code == 200


def test_only_its_owner_reads_a_backup_and_the_key_is_not_in_it(site, backup):
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    with ZipFile(backup) as archive:
        assert not any((site.data / "secret-key").read_bytes() in archive.read(name) for name in archive.namelist())


def test_restoring_on_a_running_site_undoes_what_came_after(site, backup):
    before = site.everything_shown()
    site.run("remove_source", "town")
    for lost in ("uploads", "picture-cache"):
        shutil.rmtree(site.data / lost, ignore_errors=True)
    assert site.ready().count() == 1

    assert "--replace" in site.run("restore", backup, status=1)
    site.run("restore", backup, "--replace")
    assert site.ready().everything_shown() == before
    assert shows_the_upload(site)


def test_a_backup_taken_during_an_import_makes_a_whole_site_elsewhere(site, backup, new_site, tmp_path):
    before = site.everything_shown()
    with site.import_under_way(tmp_path / "more.jsonl"):
        site.run("backup", tmp_path / "meanwhile.zip")

    copy = new_site()
    copy.run("restore", tmp_path / "meanwhile.zip")
    assert copy.start().ready().everything_shown() == before
    assert shows_the_upload(copy)
    assert copy.curator(site.password).get("/admin/").status_code == 200
    (tmp_path / "one.jsonl").write_text('{"id": "one", "tags": ["one"]}\n')
    copy.run("import_photos", tmp_path / "one.jsonl")
    wait_until(lambda: copy.count() == before[0]["count"] + 1)
    copy.stop()


def test_the_samples_pictures_follow_to_another_data_folder(new_site, tmp_path):
    old, new = new_site(), new_site()
    old.python("from browser.server.first_run import *\n" "from collection.management.base import *\n"
               "migrate_if_needed(); load_sample_if_empty(lambda *step: None)")  # fmt: skip
    old.run("backup", tmp_path / "sample.zip")
    shutil.rmtree(old.data)
    new.run("restore", tmp_path / "sample.zip")
    [(folder, image)] = new.sql("SELECT folder, min(image) FROM collection_source, collection_photo GROUP BY folder")
    assert folder == str(new.data / "sample") and (new.data / "sample" / image).is_file()


def rewritten(backup, path, **changes):
    with ZipFile(backup) as old, ZipFile(path, "w") as new:
        new.writestr("facetry.json", json.dumps(json.loads(old.read("facetry.json")) | changes.get("manifest", {})))
        new.writestr("database", changes.get("database") or old.read("database"))
    return path


def test_a_bad_backup_is_refused_and_changes_nothing(site, backup, tmp_path):
    (tmp_path / "cut.zip").write_bytes(backup.read_bytes()[:-500])
    later = {"release": "99.0", "migrations": [["collection", "9999_later"]]}
    refusals = {
        tmp_path / "missing.zip": "No such file",
        tmp_path / "cut.zip": "damaged",
        rewritten(backup, tmp_path / "later.zip", manifest=later): "made by Facetry 99.0",
        rewritten(backup, tmp_path / "other.zip", manifest={"database": "Other"}): "a backup of Other",
        rewritten(backup, tmp_path / "garbled.zip", database=b"not a database;" * 400): "database",
    }
    before = site.sql(PHOTOS)
    for path, words in refusals.items():
        assert words in site.run("restore", path, "--replace", status=1)
    assert site.sql(PHOTOS) == before


def test_a_backup_never_overwrites_the_database(site):
    assert "must end in .zip" in site.run("backup", site.data / "facetry.sqlite3", status=1)
