"""Two hosts with data folders of their own, one PostgreSQL database and one storage for uploads."""

import json
import secrets

import pytest
from PIL import Image

from tests.operations.sites import PROJECT, wait_until


@pytest.fixture(scope="module")
def hosts(new_site, postgres, tmp_path_factory):
    folder = tmp_path_factory.mktemp("hosts")
    storage = {"BACKEND": "django.core.files.storage.FileSystemStorage", "OPTIONS": {"location": str(folder / "both")}}
    alike = {
        "database_url": postgres.new_database(),
        "FACETRY_STORAGE": json.dumps(storage),
        "FACETRY_SECRET_KEY": secrets.token_urlsafe(50),
        "PYTHONPATH": str(PROJECT),
    }
    first, second = new_site(**alike), new_site(**alike)
    first.run("generate_photos", folder / "photos.jsonl", "--photos", 1500)
    first.run("import_photos", folder / "photos.jsonl")
    for host in (first, second):
        host.start()
    return first.ready(), second.ready()


def test_both_give_the_same_facets_and_directory(hosts):
    first, second = (host.everything_shown() for host in hosts)
    assert first[0]["facets"] and len(first[2]["nodes"]) > 100
    assert first == second


def test_hosts_that_start_together_make_one_curator_whom_both_know(hosts):
    [maker] = [host for host in hosts if "password" in host.log.read_text()]
    cookies = maker.curator().cookies
    for host in hosts:
        with host.browser() as browser:
            browser.cookies = cookies
            assert browser.get("/admin/").status_code == 200


def test_a_rule_made_on_one_holds_on_the_other(hosts, tmp_path):
    first, second = hosts
    hidden, merged, kept = (tag["tag"] for tag in second.visitor.json("/api/tags/")["tags"][:3])
    either = second.count(f"tag={merged}&or={kept}")
    (rules := tmp_path / "rules.csv").write_text(f"action,tag,target\nhide,{hidden},\nmerge,{merged},{kept}\n")
    first.run("import_rules", rules)
    assert second.count(f"tag={hidden}") == 0
    assert second.ready().count(f"tag={kept}") == either
    assert first.ready().everything_shown() == second.everything_shown()


def test_an_upload_to_one_is_shown_by_the_other(hosts, tmp_path):
    first, second = hosts
    Image.new("RGB", (60, 40), "teal").save(tmp_path / "teal.jpg")
    first.upload(tmp_path / "teal.jpg", "just uploaded")
    [photo] = second.ready().visitor.json("/api/browse/?tag=just uploaded")["photos"]
    assert second.visitor.get(photo["thumbnail"]).headers["Content-Type"] == "image/jpeg"
    assert not any((host.data / "uploads").exists() for host in hosts)


def test_no_job_runs_twice(hosts, tmp_path):
    hosts[0].python(
        "from collection.jobs import enqueue\n"
        f"for n in range(20): enqueue('tests.operations.jobs.sign', 'Sign', book={str(tmp_path / 'book')!r}, number=n)"
    )
    wait_until(lambda: hosts[0].sql("SELECT count(*) FROM collection_job WHERE status = 'done'") == [(20,)])
    numbers, signers = zip(*(line.split(" ", 1) for line in (tmp_path / "book").read_text().splitlines()), strict=True)
    assert list(map(int, numbers)) == list(range(20))
    assert set(signers) == {str(host.data) for host in hosts}


def test_both_come_back_by_themselves_after_the_database_crashes(hosts, postgres, tmp_path):
    before = hosts[0].ready().count()
    postgres.crash()
    try:
        assert [host.visitor.get("/api/browse/").status_code for host in hosts] == [503, 503]
    finally:
        postgres.start()
    (late := tmp_path / "late.jsonl").write_text('{"id": "late", "tags": ["late"]}\n')
    hosts[0].run("import_photos", late)
    assert [host.ready().count() for host in hosts] == [before + 1] * 2
