import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.conf import settings
from django.db import connection, connections

from collection.curation import add_rules
from collection.errors import Refused
from collection.importing import import_records, import_source, staging
from collection.models import Photo, Rule, State, Tagging
from collection.records import Record
from collection.rulebook import Entry
from tests.collection.inputs import counts, every_row, jsonl, rows, stored

pytestmark = pytest.mark.usefixtures("data_folder")

# Imports a file into the tests' database, and kills itself before its so-manyth commit.
KILLED_IMPORT = """
import os, signal, sys, django
from django.conf import settings
path, settings.DATABASES["default"]["NAME"], commits = sys.argv[1:]
django.setup()
from django.db import connection
from collection.importing import ImportOptions, import_source, staging
staging.ROWS_A_TRANSACTION = 60
left, commit = int(commits), connection.commit
def counted():
    global left
    if not (left := left - 1):
        os.kill(os.getpid(), signal.SIGKILL)
    commit()
connection.commit = counted
import_source(path, ImportOptions(prune=True))
"""


def test_a_kill_at_any_commit_leaves_the_old_state_or_the_new(tmp_path, data_folder):
    path = tmp_path / "a.jsonl"
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "browser.settings", "FACETRY_DATA": str(data_folder)}
    outcomes = []
    for commits in range(1, 30):
        # The next import needs no repair first, whatever the last one left.
        import_source(jsonl(path, *rows(12, "old")))
        assert (Photo.objects.count(), Tagging.objects.count()) == (12, 24)
        jsonl(path, *rows(10, "new"))
        command = [sys.executable, "-c", KILLED_IMPORT, path, connection.settings_dict["NAME"], str(commits)]
        status = subprocess.run(command, env=environment, cwd=settings.CODE).returncode
        outcomes.append(sorted(photo.tags[0] for photo in stored().values()))
        if status != -signal.SIGKILL:
            break
    assert status == 0
    assert {tuple(tags) for tags in outcomes[:-1]} == {("old",) * 12, ("new",) * 10}


@pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite can be told that its disk is full")
def test_a_full_disk_is_refused_and_loses_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(staging, "ROWS_A_TRANSACTION", 600)
    import_source(path := jsonl(tmp_path / "a.jsonl", *rows(3)))
    before = every_row()
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        pages = cursor.execute("PRAGMA page_count").fetchone()[0]
        cursor.execute(f"PRAGMA max_page_count = {pages + 30}")
        try:
            with pytest.raises(Refused, match="disk is full"):
                import_source(jsonl(path, *rows(3000, "more")))
        finally:
            cursor.execute("PRAGMA max_page_count = 1000000000")
    assert every_row() == before
    assert counts(import_source(path)) == (2997, 3, 0, 0)


def test_a_curator_can_write_during_an_import(monkeypatch):
    monkeypatch.setattr(staging, "ROWS_A_TRANSACTION", 10)

    def records():
        with ThreadPoolExecutor(1) as curator:
            for number in range(9):
                curator.submit(add_rules, [Entry("hide", f"tag{number}")], "curator").result(timeout=20)
                yield Record(str(number), ["a"])
            curator.submit(connections.close_all)

    assert import_records("a", records()).added == Rule.objects.count() == 9
    assert (State.read().revision, len(stored())) == (10, 9)
