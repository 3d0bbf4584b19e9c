"""Keep a small data folder made by this release, for later ones to open: `python -m tests.operations.keep_release`.

Run it once for each release. The database is kept as SQL, beside what the release exported from it.
"""

import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image

from browser import __version__
from tests.operations.sites import Site

RELEASED = Path(__file__).parent / "released"
RULES = "action,tag,target\nhide,night,\nmerge,autumn,summer\nrename,winter,Wintertime\nsetting,facets.overlap,0.2\n"
# Records and not a file, whose path would be kept.
PHOTOS = """
from collection.importing import import_records
from collection.sample import generate_records
import_records("generated", generate_records(120))
"""


def keep_release(scratch):
    site = Site(scratch / "data", FACETRY_MODEL="")
    site.run("migrate")
    site.run("createsuperuser", "--no-input", "--username=curator", "--email=")
    site.python(PHOTOS)
    (scratch / "rules.csv").write_text(RULES)
    site.run("import_rules", scratch / "rules.csv")
    Image.new("RGB", (60, 40), "teal").save(scratch / "teal.png")
    site.upload(scratch / "teal.png", "teal")
    site.run("study_example")
    site.run("study_pilot", "example", "--participants=1")

    kept = RELEASED / __version__
    shutil.rmtree(kept, ignore_errors=True)
    shutil.copytree(site.data / "uploads", kept / "uploads")
    with closing(sqlite3.connect(site.data / "facetry.sqlite3")) as database:
        (kept / "database.sql").write_text("".join(f"{line}\n" for line in database.iterdump()), encoding="utf-8")
    export(site, kept / "exported")
    return kept


def export(site, folder):
    folder.mkdir()
    site.run("export_photos", folder / "photos.csv")
    site.run("export_rules", folder / "rules.csv")
    site.run("study_export", "example", folder / "study", "--include-pilots")
    for name in ("trials.csv", "answers.csv"):
        (folder / "study" / name).rename(folder / name)
    shutil.rmtree(folder / "study")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print("Wrote", keep_release(Path(folder)))
