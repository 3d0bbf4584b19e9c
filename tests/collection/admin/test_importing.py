import io

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from collection.jobs import run_next_job
from collection.models import Job, Photo, Source
from collection.refresh import refresh

TABLE = b"id;title;keywords;notes\n1;Tower;pisa, italy;a\n2;Forum;rome, italy;b\n"


def uploaded(curator, content=TABLE):
    page = curator.post(reverse("admin:upload-table"), {"file": SimpleUploadedFile("trip.csv", content)}, follow=True)
    return page, {"stored": page.context["stored"], "name": "trip.csv"}


def finished(curator):
    assert run_next_job()
    return curator.page("job", Job.objects.latest("pk").pk)


def test_a_table_is_previewed_read_another_way_and_imported_by_a_job(curator):
    page, upload = uploaded(curator)
    assert page.context["preview"].photos[0].spellings == ["italy", "pisa"]
    assert curator.page("table", **upload, tags_column="notes").context["preview"].photos[0].spellings == ["a"]
    curator.act("import-table", **upload)
    job = Job.objects.get()
    assert not Photo.objects.exists()
    assert "<progress" in curator.page("job-progress", job.pk).text
    assert "2 added" in finished(curator).text
    assert curator.page("job-progress", job.pk)["HX-Refresh"] == "true"


def test_a_trial_changes_nothing_and_leads_back_to_the_preview(curator):
    _, upload = uploaded(curator)
    curator.act("import-table", **upload, prune="True", dry_run="on")
    page = finished(curator)
    assert not Photo.objects.exists()
    assert curator.get(page.context["preview"]).context["options"] == {"prune": True}


def test_a_table_that_cannot_be_read_says_why_in_the_preview_and_in_the_job(curator):
    page, upload = uploaded(curator, b"width,height\n1,2\n")
    assert "“Tags column”" in page.context["refusal"]
    curator.act("import-table", **upload)
    assert "It failed" in finished(curator).text
    assert "It failed" in curator.page("index").text


def test_only_an_uploaded_table_can_be_named(curator):
    response = curator.get(reverse("admin:table"), {"stored": "tables/../../facetry.sqlite3", "name": "a.csv"})
    assert (response.status_code, response.context["reason"][:29]) == (400, "That is not an uploaded table")


def test_pictures_are_uploaded_with_tags_and_their_source_is_removed(curator, client):
    picture = io.BytesIO()
    Image.new("RGB", (40, 30), "teal").save(picture, "JPEG")
    files = [SimpleUploadedFile("sea.jpg", picture.getvalue()), SimpleUploadedFile("notes.jpg", b"no picture")]
    curator.act("upload-pictures", files=files, tags="blue, open sea")
    assert "1 added, 0 updated, 0 unchanged, 1 skipped" in finished(curator).text
    refresh("browse")
    ((tile, tags),) = curator.page("photos").context["cards"]
    assert (tile.photo.title, tags) == ("sea", "blue, open sea")
    assert client.get(tile.thumbnail)["Content-Type"] == "image/jpeg"
    assert [count for _, count in curator.page("sources").context["rows"]] == [1]

    curator.act("remove-source", Source.objects.get().pk)
    assert "1 removed" in finished(curator).text
    refresh()
    for view in ("index", "photos", "tags", "users", "suggestions", "facets", "categories", "sources"):
        curator.page(view)
