import pytest
from hypothesis import given
from hypothesis import strategies as st

from collection.query import Query
from studies.analysis.codebook import ACTIONS
from studies.recording.actions import Action, Screen, move_between
from tests.studies.designs import EXPLORE, design, opened, ref

GROUPS = [("Years", ["2008", "2009"]), ("Countries", ["France", "Italy"])]


def screen(query):
    return Screen("browse", f"/?{query}", Query.parse(query), [7, 8], GROUPS)


@pytest.mark.parametrize(
    ("before", "after", "move"),
    [
        ("", "tag=italy&or=italia", ("narrow", "Italy", "Countries", 2)),
        ("", "tag=rare", ("narrow", "rare", "", None)),
        ("tag=a", "tag=a&not=2009", ("exclude", "2009", "Years", 2)),
        ("tag=a", "tag=a&or=b", ("add_or", "b", "", None)),
        ("tag=a", "tag=b", ("switch", "b", "", None)),
        ("tag=a&tag=b&page=2", "tag=a", ("remove", "b", "", None)),
        ("q=pisa", "", ("remove", "pisa", "", None)),
        ("tag=a", "tag=a&q=pisa", ("search", "pisa", "", None)),
        ("", "owner=ana", ("filter", "ana", "", None)),
        ("tag=a", "tag=a&page=2", ("page", "2", "", None)),
        ("page=2", "sort=title", ("sort", "title", "", None)),
        ("tag=a", "tag=a", ("reload", "", "", None)),
    ],
)
def test_two_addresses_tell_the_action(before, after, move):
    assert move_between(screen(before), screen(after)) == move


@given(*[st.lists(st.sampled_from(["tag=a", "or=b", "tag=Italy", "not=a", "q=x", "page=2", "from=2008"]))] * 2)
def test_every_move_is_in_the_codebook(before, after):
    assert move_between(screen("&".join(before)), screen("&".join(after))).action in ACTIONS
    assert set(ACTIONS) == set(Action)


def test_an_event_holds_the_query_the_screen_and_the_position_clicked(person):
    someone = person(opened(design())).to_task()
    facet = someone.client.get("/api/browse/").json()["facets"][0]
    value = facet["values"][1]
    someone.get(f"/?{value['query']}")
    arrival, call, click = someone.trial().events.order_by("pk")[1:]
    assert arrival.groups[0] == [facet["title"], [each["tag"] for each in facet["values"]]]
    assert call.action == "api"
    assert (click.action, click.group, click.position) == ("narrow", facet["title"], 2)
    assert (click.query, click.count, len(click.photos)) == (value["query"], value["count"], min(30, value["count"]))
    assert click.server_ms > 0


def test_a_click_in_a_second_tab_is_placed_on_that_tabs_page(person):
    someone = person(opened(design())).to_task()
    first_tab = someone.page
    someone.get("/?tag=lake")
    someone.page = first_tab
    someone.get(f"/photo/{ref(2)}/")
    assert someone.events("action", "group", "position", "photo")[-1] == ("photo", "Photos", 3, ref(2))


def test_a_category_is_placed_among_the_cards(person):
    someone = person(opened(design({"directory": "default", "search": True}))).to_task()
    card = [link for link in someone.page.links if 'class="card' in link.attributes][1]
    someone.get(card.address)
    assert someone.events("action", "label", "group", "position")[-1] == ("category", card.label, "Subcategories", 2)


def test_a_trial_counts_clicks_backtracks_and_dead_ends(person):
    someone = person(opened(design())).to_task()
    for address in ("/?tag=italy", "/?tag=italy", "/?tag=italy&q=zzz", "/?tag=italy"):
        someone.get(address)
    back = someone.key
    for address in ("/directory/", "/complete/?q=%E2%80%8B", "/?page=x", "/"):
        someone.get(address)
    someone.send("study-act", choose=ref(0))
    for _ in range(2):
        assert someone.report(key=back, kind="back").status_code == 204
    assert (
        " ".join(someone.events("action"))
        == "start arrive narrow reload search back refused list refused remove pick end"
    )
    trial = someone.trial()
    assert (trial.clicks, trial.backtracks, trial.back_presses, trial.dead_ends) == (5, 2, 1, 1)


def test_hidden_time_counts_once_and_only_within_the_trial(person):
    someone = person(opened(design(tasks=[EXPLORE | {"time_limit": 60}]))).to_task()
    someone.wait(100)
    someone.get(someone.home)
    for _ in range(2):
        someone.report(key="away", kind="hidden", milliseconds=70_000)
    assert someone.trial().hidden_seconds == pytest.approx(30, abs=5)


@pytest.mark.parametrize(
    "fields", [{"kind": "pick"}, {"key": "\0"}, {"position": 2**40}, {"label": "\0"}, {"trial": ""}]
)
def test_a_bad_report_is_refused(person, fields):
    someone = person(opened(design())).to_task()
    assert someone.report(**{"key": "k", "kind": "fold"} | fields).status_code == 400
    assert someone.events("action") == ["start", "arrive"]
