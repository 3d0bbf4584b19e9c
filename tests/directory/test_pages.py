import html
import io
import re
from dataclasses import replace
from xml.etree import ElementTree

import networkx as nx
import orjson
import pytest
from django.core.exceptions import PermissionDenied

from collection.browsing import BrowsingOptions
from collection.curation import add_rules, delete_rules, save_settings
from collection.errors import Refused
from collection.models import Rule
from collection.records import Record
from collection.refresh import refresh
from collection.rulebook import Action, Entry
from collection.signals import page_shown
from directory import finished, views
from tests.chromium import serious_findings
from tests.directory.helpers import records_of, travels

METHODS = ("", "method=paper")


@pytest.fixture
def site(publish):
    publish(travels())


def text(client, address):
    reply = client.get(address)
    assert reply.status_code == 200, address
    return reply.getvalue().decode()


def nodes(client, query=""):
    return orjson.loads(text(client, f"/api/directory/?{query}"))["nodes"]


def crawl(client, query=""):
    """Yield the reply of each page that the subcategories lead to, in the API's order."""
    reply = client.get(query if query.startswith("/") else f"/directory/?{query}")
    yield reply
    for card in reply.context["cards"]:
        yield from crawl(client, card.link.address)


def everything(client, query):
    exports = [text(client, f"/api/directory/?format={name}&{query}") for name in ("json", "graphml", "skos")]
    return "".join([*exports, *(reply.text for reply in crawl(client, query))]).lower()


def crumbs(client, tag):
    return [crumb.label for crumb in client.get("/directory/", {"tag": tag}).context["crumbs"]]


@pytest.mark.parametrize("query", METHODS)
def test_pages_show_the_apis_tree_and_every_count_is_that_of_the_page_behind_it(
    client, settings, monkeypatch, publish, query
):
    settings.FACETRY_BRANCHING = settings.FACETRY_RELATED = 3
    monkeypatch.setattr(finished, "LARGE_GROUP", 40)
    publish(travels())
    tree, pages = nodes(client, query), [reply.context for reply in crawl(client, query)]
    graph = nx.DiGraph((node["parent"], node["id"]) for node in tree[1:])
    for node, page in zip(tree, pages, strict=True):
        tags = {node["tag"]} if node["tag"] else {tree[each]["tag"] for each in nx.descendants(graph, node["id"])}
        assert page["label"] == node["label"]
        assert page["count"] == sum(bool(tags & set(record.tags)) for record in travels())
        assert [crumb.label for crumb in page["crumbs"]] == [
            tree[n]["label"] for n in nx.shortest_path(graph, 0, node["id"])[:-1]
        ]
        links = [*(card.link for card in page["cards"]), *page["related"]]
        linked = [pages[other] for other in (*graph[node["id"]], *node["related"])]
        assert [(link.label, link.photos) for link in links] == [(each["label"], each["count"]) for each in linked]


def test_one_click_leads_to_faceted_browsing_of_a_category(client, site):
    for reply in crawl(client):
        address = html.unescape(re.search(r'class="button" href="/\?(.*?)"', reply.text)[1])
        assert client.get(f"/api/browse/?{address}").json()["count"] == reply.context["count"]


def test_a_search_finds_tags_and_dimensions_with_their_paths(client, site):
    found = client.get("/directory/?q=PISA").context["found"]
    assert (found[0].link.label, [crumb.label for crumb in found[0].crumbs][:3]) == (
        "pisa",
        ["All", "Countries", "italy"],
    )
    assert [each.link.label for each in client.get("/directory/?q=countr").context["found"]] == ["Countries"]
    assert "No category is called" in text(client, "/directory/?q=zzz")


def test_visitors_keep_the_old_directory_until_the_new_one_is_whole_and_addresses_survive(client, publish, site):
    before = nodes(client)
    countries = next(
        reply for reply in crawl(client) if reply.context["label"] == "Countries"
    ).wsgi_request.get_full_path()
    publish([Record(f"new-{number}", ["norway", "italy"]) for number in range(50)], "browse")
    assert nodes(client) == before
    assert client.get("/directory/?tag=norway").status_code == 503
    refresh()
    assert client.get("/directory/?tag=norway").context["count"] == 50
    assert client.get(countries).context["label"] == "Countries"
    assert client.get("/directory/?tag=italy&group=0123456789ab").url == "/directory/?tag=italy"


def test_a_merged_tags_address_leads_to_what_it_became(client, site):
    add_rules([Entry(Action.MERGE, "lyon", "paris")], "ana")
    refresh()
    assert client.get("/directory/?tag=lyon").context["label"] == "paris"


@pytest.mark.parametrize("query", METHODS)
def test_what_is_hidden_is_gone_before_any_rebuild(client, site, query):
    root = nodes(client, "method=paper")[0]["tag"]
    gone = ["italy", "spain", "madrid", "tiger", "lion-", root]
    before = everything(client, query)
    assert all(word in before for word in gone)
    rules = [Entry(Action.HIDE, tag) for tag in {"italy", root}] + [Entry(Action.HIDE_USER, "user0")]
    hidden = [record for record in travels() if {"spain", "tiger", "lion"} & set(record.tags)]
    add_rules(rules + [Entry(Action.HIDE_PHOTO, source="test", photo=record.id) for record in hidden], "ana")

    after = everything(client, query)
    assert [word for word in gone if re.search(rf"\b{word}\b", after)] == []
    assert client.get(f"/directory/?tag=italy&{query}").status_code == 404
    assert client.get(f"/directory/?tag=pisa&{query}").context["count"] == 11
    assert client.get(f"/directory/?q=italy&{query}").context["found"] == []
    tree = nodes(client, query)
    assert all(other < len(tree) for node in tree for other in node["related"])
    assert all(reply.context["count"] for reply in crawl(client, query))


@pytest.mark.parametrize("rule", [Entry(Action.HIDE, "tiger"), Entry(Action.HIDE_USER, "user3")])
def test_large_groups_count_exactly_while_the_directory_lags_behind_a_hiding(client, monkeypatch, publish, rule):
    monkeypatch.setattr(finished, "LARGE_GROUP", 0)
    publish(travels())
    add_rules([rule], "ana")
    lagging = {reply.context["label"]: reply.context["count"] for reply in crawl(client)}
    refresh()
    assert lagging == {reply.context["label"]: reply.context["count"] for reply in crawl(client)}


def test_a_range_does_not_give_away_a_hidden_tag(client, publish):
    publish(records_of([[f"qzx{number:03}"] for number in range(60)]))
    bound = next(node["label"] for node in nodes(client) if "–" in node["label"]).partition("–")[0].lower()
    add_rules([Entry(Action.HIDE_PATTERN, f"{bound}*")], "ana")
    assert bound not in everything(client, "")


def test_a_move_shows_and_undoing_it_brings_back_the_same_tree(client, site):
    before = nodes(client)
    add_rules([Entry(Action.MOVE_CATEGORY, "pisa", "france"), Entry(Action.PIN_CATEGORY, "tiger")], "ana")
    refresh()
    assert (crumbs(client, "pisa"), crumbs(client, "tiger")) == (["All", "Countries", "france"], ["All"])
    delete_rules(Rule.objects.all(), "ana")
    refresh()
    assert nodes(client) == before


def test_impossible_moves_are_refused_with_the_reason(site):
    for target, reason in {"towerofpisa": "is below it", "atlantis": "neither a tag nor a top-level group"}.items():
        with pytest.raises(Refused, match=reason):
            add_rules([Entry(Action.MOVE_CATEGORY, "italy", target)], "ana")
    with pytest.raises(Refused, match="room for 18 pinned"):
        add_rules([Entry(Action.PIN_CATEGORY, f"tag{number}") for number in range(19)], "ana")
    assert add_rules(
        [Entry(Action.MOVE_CATEGORY, "pisa", "Years"), Entry(Action.MOVE_CATEGORY, "italy", "pisa")], "ana"
    )


def test_saved_settings_choose_the_method_and_the_width(client, site):
    save_settings("directory", {"method": "paper", "branching": "3", "related": "1"}, "ana")
    refresh()
    assert nodes(client) == nodes(client, "method=paper") != nodes(client, "method=default")
    assert {(len(page.context["cards"]) <= 3, len(page.context["related"]) <= 1) for page in crawl(client)} == {
        (True, True)
    }


def test_browsing_options_switch_the_directory_off_or_force_a_method_and_settings(rf, site):
    def ask(view, query, **options):
        request = rf.get(f"/?{query}")
        request.browsing = replace(BrowsingOptions(), **options)
        return view(request).getvalue()

    for view in (views.category, views.whole_tree):
        with pytest.raises(PermissionDenied):
            ask(view, "", directory=False)
    with pytest.raises(PermissionDenied):
        ask(views.whole_tree, "format=skos", downloads=False)
    assert ask(views.whole_tree, "method=default", directory_method="paper") == ask(views.whole_tree, "method=paper")
    narrow = orjson.loads(ask(views.whole_tree, "", settings={"directory.branching": "2"}))["nodes"]
    assert sum(node["parent"] == 0 for node in narrow) == 2
    bare = ask(views.category, "q=pisa", search=False, facets=False)
    assert (b"Countries" in bare, b"Find a category" in bare, b"by facets" in bare) == (True, False, False)


def test_a_page_announces_what_it_showed(client, site):
    heard = []
    page_shown.connect(listener := lambda shown, **_: heard.append(shown))
    client.get("/directory/?tag=france")
    page_shown.disconnect(listener)
    (shown,) = heard
    assert (shown.page, shown.label, shown.count, len(shown.photos)) == ("directory", "france", 36, 30)
    assert dict(shown.groups)["Subcategories"] == ["lyon", "marseille", "paris"]


@pytest.mark.parametrize("query", METHODS)
def test_exports_hold_the_same_tree_and_awkward_tags_stay_text(client, publish, query):
    awkward = ['<b>"R&D"</b>', "c++ & c#", "bell\x07", "東京"]
    publish(travels() + records_of([awkward, awkward[:1]]))
    tree = nodes(client, query)
    labels = [node["label"].replace("\x07", "\ufffd") for node in tree]
    graph = nx.read_graphml(io.StringIO(text(client, f"/api/directory/?format=graphml&{query}")), int)
    assert [label for _, label in sorted(graph.nodes(data="label"))] == labels
    links = {(node["parent"], node["id"], "subcategory") for node in tree[1:]}
    assert set(graph.edges(data="link")) == links | {
        (n["id"], other, "related") for n in tree for other in n["related"]
    }

    scheme, *concepts = ElementTree.fromstring(text(client, f"/api/directory/?format=skos&{query}"))
    named = {next(iter(each.attrib.values())): each.findtext("{*}prefLabel") for each in concepts}
    broader = [
        (each.findtext("{*}prefLabel"), named[up])
        for each in concepts
        for link in each.findall("{*}broader")
        for up in link.attrib.values()
    ]
    assert broader == [(labels[node["id"]], labels[node["parent"]]) for node in tree[1:] if node["parent"] or query]
    assert len(scheme) == len(concepts) - len(broader)
    for address, label in named.items():
        page = client.get(address)
        assert page.context["label"].replace("\x07", "\ufffd") == label
        assert awkward[0] not in page.text


def test_an_empty_site_and_malformed_addresses(client, publish):
    publish(records_of([[]]))
    for query in METHODS:
        assert "The directory is empty" in text(client, f"/directory/?{query}")
        assert nodes(client, query) == [{"id": 0, "parent": None, "label": "All", "tag": None, "related": []}]
    statuses = {
        "tag=nowhere": 404,
        "group=zz": 302,
        "group=" + "f" * 99: 302,
        "group=-1": 302,
        "page=0": 400,
        "method=x": 400,
        "q=%ff": 200,
    }
    assert {query: client.get(f"/directory/?{query}").status_code for query in statuses} == statuses
    assert client.get("/api/directory/?format=pdf").status_code == 400


def test_a_visitor_walks_down_the_directory_and_on_to_the_facets(page, site):
    page.route("https://pictures.invalid/**", lambda route: route.abort())
    page.goto("/directory/")
    for name in ("Countries", "italy"):
        page.locator(".card b").get_by_text(name, exact=True).click()
        page.locator("h1", has_text=name).wait_for()
    assert page.get_by_label("Breadcrumbs").get_by_role("link").all_inner_texts() == ["All", "Countries"]
    assert serious_findings(page) == []
    page.get_by_role("link", name="Browse these photos by facets").click()
    page.get_by_role("link", name="In the directory").click()
    page.locator("h1", has_text="italy").wait_for()
