import re

import pytest
from django.contrib.auth.models import Group
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from collection.admin.apps import RIGHTS
from collection.derived import write_news
from collection.discovery import modules_named
from collection.jobs import enqueue
from collection.models import Rule
from collection.refresh import refresh
from tests.curating import noisy_records, ref, signed_in

LISTS = [
    "index",
    "sources",
    "suggestions",
    "photos",
    "tags",
    "users",
    "facets",
    "categories",
    "rules",
    "history",
    "jobs",
]
OPEN_TO_ALL_STAFF = ("status", "job-progress")


def every_address():
    pages = [page for module in modules_named("workbench") for page in module.urlpatterns]
    return {page.name: reverse(f"admin:{page.name}", args=[1] * len(page.pattern.converters)) for page in pages}


def tabs(client):
    return [tab.label for tab in client.page("index").context["site_tabs"]]


def test_the_ready_group_has_the_workbench_and_the_labs_and_no_more(curator, noisy):
    rights = Group.objects.get(name="Curators").permissions.values_list("content_type__app_label", "codename")
    assert set(rights) == {(app, name) for app, names in RIGHTS.items() for name in names}
    assert tabs(curator)[-3:] == ["Jobs", "Directory lab", "Facet lab"]
    for tab in curator.page("index").context["site_tabs"]:
        assert curator.get(tab.address).status_code == 200
    assert curator.get(reverse("admin:auth_user_changelist")).status_code == 403


def test_every_page_turns_away_visitors_and_staff_without_rights(noisy, client):
    stranger = signed_in("ben")
    assert tabs(stranger) == ["Start"]
    for name, address in every_address().items():
        assert "login" in client.get(address).url
        if name not in OPEN_TO_ALL_STAFF:
            assert {stranger.get(address).status_code, stranger.post(address).status_code} == {403, 405}, name


@pytest.mark.parametrize("text", ["", "\0", "9" * 30, "²", "<i>'\"%", '["a"', "*" * 600])
def test_no_text_in_any_field_breaks_a_page(curator, noisy, text):
    names = "q tag target page sort show kind change source group stored name photo rule accept do text next"
    for address in every_address().values():
        for action in (text, "merge", "hide_pattern"):
            fields = dict.fromkeys(names.split(), text) | {"action": action}
            for response in (curator.get(address, fields), curator.post(address, fields)):
                assert response.status_code < 500
                assert b"<i>'" not in response.getvalue() or "text/html" not in response["Content-Type"]


def test_every_choice_of_every_menu_gives_a_page(curator, noisy):
    for view in ("photos", "tags", "users", "suggestions", "rules"):
        for menu in curator.page(view).context["menus"]:
            for value, _ in menu["choices"]:
                assert f'value="{value}" selected' in curator.page(view, **{menu["name"]: value}).text


@pytest.mark.parametrize(("row", "status"), [("", 400), ("x", 400), ("9" * 30, 400), ("1", 200)])
def test_djangos_own_lists_refuse_rows_that_are_no_numbers(data_folder, admin_client, row, status):
    fields = {"action": "delete_selected", "_selected_action": row}
    assert admin_client.post(reverse("admin:auth_group_changelist"), fields).status_code == status


def test_pages_wait_politely_for_the_first_index(curator):
    assert "being indexed" in curator.page("index").text
    assert curator.page("sources").context["rows"] == []
    assert curator.get(reverse("admin:tags")).status_code == 503


def test_the_start_page_gives_sizes_state_and_the_next_step(curator, noisy):
    page = curator.page("index").context
    assert (page["next_step"].title, page["lanes_behind"]) == ("Review suggestions", [])
    curator.act("decide", confident="")
    curator.act("make", action="hide_user", tag="owner0")
    page = curator.page("index").context
    assert (page["next_step"].title, page["lanes_behind"]) == ("Name the facets", ["browse", "directory"])
    assert page["sizes"][0] == ("photos", 110, 10)
    write_news("browse", "Failed: the disk is full")
    assert "the disk is full" in curator.page("status").text
    refresh()
    assert curator.page("status")["HX-Trigger"] == "caught-up"


def test_the_number_of_queries_does_not_grow_with_photos_rules_or_jobs(curator, publish):
    def queries(size):
        publish(noisy_records(size))
        for number in range(size // 20):
            curator.act("make", action="pin_value", tag=f"tag{size}-{number}", target="Years")
            curator.act("change-photos", operation="add", text=f"own{size}-{number}", photo=[ref(1)])
            curator.act("make", action="move_category", tag=f"own{size}-{number}", target="italy")
            enqueue("nothing", "A job")
        refresh()
        pages = [*((view,) for view in LISTS), ("photo", ref(1)), ("rule", Rule.objects.first().pk)]
        counts = {}
        for page in pages:
            curator.page(*page)
            with CaptureQueriesContext(connection) as captured:
                curator.page(*page)
            counts[page[0]] = len(captured)
            assert not any(re.search("collection_(photo|tag|tagging|user)\\b", each["sql"]) for each in captured)
        return counts

    assert queries(20) == queries(160)
