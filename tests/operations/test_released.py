"""This release opens the data folders of all before it, and finds in them what they did."""

import csv
import shutil
import sqlite3
from contextlib import closing

import pytest

from browser import __version__
from tests.operations.keep_release import RELEASED, export


def unpacked(kept, data):
    shutil.copytree(kept / "uploads", data / "uploads")
    with closing(sqlite3.connect(data / "facetry.sqlite3")) as database:
        database.executescript((kept / "database.sql").read_text(encoding="utf-8"))
    return data


def assert_exports_match(site, kept, folder):
    """Later releases may add columns."""
    export(site, folder)
    for path in (kept / "exported").iterdir():
        then, now = (list(csv.DictReader(each.read_text("utf-8").splitlines())) for each in (path, folder / path.name))
        assert then and [{name: row[name] for name in then[0]} for row in now] == then, path.name


@pytest.mark.parametrize("release", sorted(path.name for path in RELEASED.iterdir()))
def test_a_released_data_folder_opens(release, new_site, tmp_path):
    site = new_site(unpacked(RELEASED / release, tmp_path / "data"), database_url="").start().ready()
    assert (site.count(), site.count("tag=night")) == (121, 0)
    assert site.count("tag=autumn") == site.count("tag=summer") > 0
    [upload] = site.visitor.json("/api/browse/?tag=teal")["photos"]
    assert site.visitor.get(upload["thumbnail"]).is_success
    assert "password" not in site.log.read_text()
    assert_exports_match(site, RELEASED / release, tmp_path / "exported")
    site.stop()


def test_a_site_moves_from_sqlite_to_postgresql_as_the_manual_says(new_site, postgres, tmp_path):
    kept = RELEASED / __version__
    old = new_site(unpacked(kept, tmp_path / "data"), database_url="")
    excluded = ("--exclude", "contenttypes", "--exclude", "auth.permission")
    old.run("migrate")
    old.run("dumpdata", "--natural-foreign", *excluded, "--format", "jsonl", "--output", "site.jsonl.gz")
    new = new_site(old.data, postgres.new_database())
    new.run("migrate")
    new.run("loaddata", "site.jsonl.gz")
    assert_exports_match(new, kept, tmp_path / "exported")


def test_the_models_have_no_change_without_a_migration(new_site):
    assert "No changes" in new_site(database_url="").run("makemigrations", "--check", "--dry-run")
