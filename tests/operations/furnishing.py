"""A site with something on every page, in which each imported text is trying to be markup, a formula or a script."""

import io
import json

from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from PIL import Image

from collection.curation import add_rules
from collection.importing import import_source
from collection.importing.uploads import import_pictures, store_upload
from collection.jobs import enqueue, run_next_job
from collection.rulebook import Entry
from collection.sample import generate_records

MARK = "x-evil"
BREAKOUT = f"""=1+1 "'></title></textarea></option></svg>--><{MARK}>" {MARK}="1' {MARK}='1 $\\frac{{$ {{{{7*7}}}}"""
NOT_LINKS = ("javascript:alert(1)", " JaVaScRiPt:alert(1)", "data:text/html,x", "//elsewhere.example/", "file:///etc")


def hostile(text):
    return f"{BREAKOUT} {text}"


def furnish(folder):
    Image.new("RGB", (60, 40), "teal").save(folder / "teal.jpg")
    with (path := folder / "photos.jsonl").open("w") as file:
        for number, record in enumerate(generate_records(300)):
            # Half of the tags stay plain, so that there are known kinds too.
            tags = [hostile(tag) if len(tag) % 2 else tag for tag in record.tags]
            texts = {name: hostile(getattr(record, name)) for name in ("id", "title", "owner", "license")}
            link = (*NOT_LINKS, f"https://example.org/{hostile('')}")[number % 6]
            row = {**texts, "tags": tags, "image": "teal.jpg", "page": link, "source": hostile("source")}
            print(json.dumps(row | {"taken": record.taken and record.taken.isoformat()}), file=file)
    import_source(path)

    picture = SimpleUploadedFile(f"<{MARK}>.jpg", (folder / "teal.jpg").read_bytes())
    uploads = [store_upload(picture, "pictures")]
    enqueue(f"{import_pictures.__module__}.import_pictures", hostile("job"), uploads=uploads, tags=[hostile("new")])
    run_next_job()
    add_rules([Entry("hide", hostile("new")), Entry("rename", "summer", hostile("summer"))], hostile("author")[:150])
    call_command("study_example", stdout=io.StringIO())
    call_command("study_pilot", "example", participants=2, stdout=io.StringIO())
