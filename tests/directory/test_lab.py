import pytest
from django.contrib.auth.models import Permission
from django.urls import reverse

from collection.jobs import run_next_job
from collection.models import Job, Rule
from collection.refresh import refresh
from tests.chromium import serious_findings
from tests.directory.helpers import records_of, travels

LAB, START = (f"admin:directory_directorylab_{name}" for name in ("changelist", "start"))
PAPER = {"method": "paper", "variant": "cosine", "branching": "3", "related": "2"}


@pytest.fixture
def site(publish):
    publish(travels())


def tried(client, settings):
    address = client.post(reverse(START), settings).url
    assert "Waiting for its turn" in client.get(address).text
    run_next_job()
    return address


def test_a_trial_changes_nothing_until_it_is_published(site, admin_client):
    before = admin_client.get("/api/directory/").getvalue()
    address = tried(admin_client, PAPER)
    figures = {name: values for name, _, values in admin_client.get(address).context["rows"]}
    assert (figures["Success"], figures["Widest"][0], figures["True breadcrumbs"][1]) == (["100.0%"] * 2, "3", "100%")
    for name in ("depths", "rates", "density"):
        assert b"<svg" in admin_client.get(f"{address}{name}.svg").content
    assert admin_client.get(f"{address}other.svg").status_code == 404
    assert admin_client.get("/api/directory/").getvalue() == before

    assert "These are the site’s settings" in admin_client.post(f"{address}publish/", follow=True).text
    refresh()
    assert Rule.book().settings("directory") == PAPER
    assert "published algorithm. " in admin_client.get("/directory/").text


def test_bad_settings_start_nothing_and_a_double_click_starts_one_job(site, admin_client):
    assert "greater than or equal to 2" in admin_client.post(reverse(START), PAPER | {"branching": "1"}).text
    assert not Job.objects.exists()
    assert admin_client.post(reverse(START), PAPER).url == admin_client.post(reverse(START), PAPER).url


@pytest.mark.parametrize("photos", [[[]], [["one"], ["other"]]])
def test_a_collection_with_nothing_to_navigate_still_has_a_shape(publish, admin_client, photos):
    publish(records_of(photos))
    address = tried(admin_client, PAPER)
    assert "nothing to navigate" in admin_client.get(address).text
    assert [admin_client.get(f"{address}{name}.svg").status_code for name in ("depths", "rates")] == [200, 404]


def test_looking_and_acting_each_take_their_permission(site, client, django_user_model):
    user = django_user_model.objects.create_user("ana", is_staff=True)
    client.force_login(user)
    statuses = []
    for verb in ("", "view", "change"):
        user.user_permissions.add(*Permission.objects.filter(codename=f"{verb}_directorylab"))
        statuses.append((client.get(reverse(LAB)).status_code, client.post(reverse(START), PAPER).status_code))
    assert statuses == [(403, 403), (200, 403), (200, 302)]


def test_a_curator_tries_and_publishes_in_chromium(page, site, admin_client, live_server):
    session = admin_client.cookies["sessionid"]
    page.context.add_cookies([{"name": session.key, "value": session.value, "url": live_server.url}])
    page.goto(reverse(LAB))
    page.get_by_label("Subcategories, b").fill("4")
    page.get_by_role("button", name="Build and simulate").click()
    page.get_by_text("Waiting for its turn").wait_for()
    run_next_job()
    page.get_by_role("button", name="Publish these settings").click()
    page.get_by_text("now: Default, b = 4").wait_for()
    assert serious_findings(page) == []
