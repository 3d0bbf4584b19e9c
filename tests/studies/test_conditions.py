"""What the site gives a participant, and what it gives everybody else."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from collection.curation import add_rules
from collection.errors import Refused
from collection.importing import import_records, remove_source
from collection.records import Record
from collection.rulebook import Entry
from studies.design.opening import close_study
from studies.models import Event
from tests.studies.designs import EXPLORE, design, opened, records, ref
from tests.studies.people import Person

FACETS = {"/tags/", "/owners/", "/api/tags/", "/choices/0/?tag=italy"}
SEARCH = {"/complete/?q=it", "/api/complete/?q=it"}
DIRECTORY = {"/directory/", "/api/directory/"}
BROWSE = {"/", "/api/browse/"}
NEVER = {"/download/?format=csv", "/api/directory/?format=graphml"}


@pytest.mark.parametrize(
    ("condition", "allowed"),
    [
        ({"search": True}, BROWSE | SEARCH),
        ({"cloud": True}, BROWSE),
        ({"facets": "paper"}, BROWSE | FACETS),
        ({"directory": "paper", "settings": "directory.branching = 3"}, DIRECTORY),
        ({"search": True, "facets": "default", "directory": "default"}, BROWSE | SEARCH | FACETS | DIRECTORY),
    ],
)
def test_the_server_enforces_the_condition(person, condition, allowed):
    everything = BROWSE | FACETS | SEARCH | DIRECTORY | NEVER
    assert {Client().get(address).status_code for address in everything} == {200}
    client = person(opened(design(condition))).to_task().client
    assert {address for address in everything if client.get(address).status_code == 200} == allowed


def test_the_address_cannot_bring_back_what_the_condition_lacks(person):
    client = person(opened(design({"search": True}))).to_task().client
    found = client.get("/api/browse/?tag=italy&q=church").json()
    assert (found["count"], found["facets"]) == (18, [])


def test_a_conditions_method_and_settings_hold(person):
    client = person(opened(design({"facets": "paper", "settings": "facets.facets = 1"}))).to_task().client
    published = Client().get("/api/browse/?method=paper").json()["facets"]
    assert len(published) > 1
    (only,) = client.get("/api/browse/?method=default").json()["facets"]
    assert only["title"] == published[0]["title"] != Client().get("/api/browse/").json()["facets"][0]["title"]


def test_between_tasks_the_site_leads_back_to_the_study(person):
    client = person(opened(design())).client
    assert client.get("/?tag=italy").url == "/study/s/"
    assert client.get("/api/browse/").status_code == 403
    assert not Event.objects.exists()


@pytest.mark.parametrize("ending", ["finish", "withdraw", "close", "time", "pause"])
def test_behind_a_login_only_a_running_trial_opens_the_site(person, settings, ending):
    settings.FACETRY_LOGIN_REQUIRED = True
    study = opened(design(tasks=[EXPLORE | {"time_limit": 60}] * 2))
    someone = person(study).to_task()
    token = someone.row.token
    addresses = ["/", "/api/browse/", f"/photo/{ref(1)}/", f"/thumbnails/{ref(1)}"]
    assert {someone.client.get(address).status_code for address in addresses} == {200}
    assert someone.client.get("/admin/").status_code == 302
    {
        "finish": someone.finish,
        "withdraw": someone.row.delete,
        "close": lambda: close_study(study),
        "time": lambda: someone.wait(61),
        "pause": lambda: someone.send("study-act", stop="done"),
    }[ending]()
    for address in addresses:
        someone.client.cookies["facetry_study"] = token
        assert someone.client.get(address).status_code in (302, 403)


def test_an_ordinary_visitor_costs_no_query_cookie_or_event(person):
    person(opened(design())).to_task()
    before = Event.objects.count()
    with CaptureQueriesContext(connection) as queries:
        response = Client().get("/?tag=italy")
    assert not any("studies_" in query["sql"] for query in queries)
    assert (response.cookies, Event.objects.count()) == ({}, before)
    assert b"study-bar" not in response.content


@pytest.mark.parametrize("image", ["{}.jpg", "https://pictures.example/{}.jpg"])
def test_the_page_does_not_give_the_photo_away(photos, publish, tmp_path, image):
    publish(records(image), folder=tmp_path)
    someone = Person(opened(design(tasks=[{"photo": ref(0)}]))).agree()
    someone.send("study-step")
    cue, pages = "/study/s/cue/1/1", [someone.text]
    assert someone.client.get(cue).status_code == 404
    someone.to_task().get("/?tag=france")
    assert cue in someone.text
    for secret in (str(ref(0)), "shot-0", "Title0x", "file0x"):
        assert secret not in "".join([*pages, someone.text])
    shown = someone.client.get(cue)
    assert (shown.status_code, "ETag" in shown) == (302 if "//" in image else 200, False)
    assert Client().get(cue).status_code == 404


def test_an_open_study_refuses_changes_by_name(photos):
    study = opened(design({"cloud": True}))
    changes = [
        lambda: add_rules([Entry("hide", "lake")], "curator"),
        lambda: add_rules([Entry("setting", "facets.overlap", "0.2")], "curator"),
        lambda: import_records("more", [Record("1", ["new"])]),
        lambda: remove_source("test"),
    ]
    for change in changes:
        with pytest.raises(Refused, match="Trial run"):
            change()
    assert add_rules([Entry("pin_category", "lake")], "curator"), "no condition has a directory"
    close_study(study)
    assert changes[0]()


def test_hiding_a_photo_is_allowed_and_voids_its_task(person):
    someone = person(opened(design(tasks=[{"photo": ref(0)}, EXPLORE], ask_ease=True))).to_task()
    add_rules([Entry("hide_photo", source="test", photo="shot-0")], "curator")
    someone.get("/?tag=italy")
    assert someone.client.get("/study/s/cue/1/1").status_code == 404
    assert "no longer available" in someone.text
    someone.to_task()
    first, second = someone.trial(1), someone.trial(2)
    assert (first.outcome, first.success, second.revision) == ("void", None, first.revision + 1)
    assert first.settings_hash == second.settings_hash != ""
    assert not someone.row.answers.exists()
