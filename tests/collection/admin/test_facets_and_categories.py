import json

import pytest
from django.urls import reverse

from collection.models import Rule
from collection.refresh import refresh

pytestmark = pytest.mark.usefixtures("noisy")


def facets(client, **query):
    reply = client.get(reverse("api-browse"), query).json()
    return {facet["title"]: [value["tag"] for value in facet["values"]] for facet in reply["facets"]}


def cards(curator):
    return {card.title: card for card in curator.page("facets").context["cards"]}


def parent(client, tag):
    nodes = json.loads(client.get(reverse("api-directory")).getvalue())["nodes"]
    return nodes[next(node for node in nodes if node["tag"] == tag)["parent"]]["label"]


def test_a_facet_is_named_twice_pinned_and_unpinned_at_once(curator, client):
    for old, new in (("Years", "When"), ("When", "Time")):
        curator.act("make", action="name_facet", tag=cards(curator)[old].mined_title, target=new)
    curator.act("make", action="pin_facet", tag=cards(curator)["Time"].mined_title)
    assert next(iter(facets(client))) == "Time"
    assert "contradict" in curator.act("make", action="ban_facet", tag="Years")
    curator.act("delete-rules", rule=cards(curator)["Time"].pins)
    curator.act("make", action="ban_facet", tag="Years")
    assert not {"Time", "Years"} & set(facets(client))


def test_values_are_banned_and_pinned_and_a_kind_is_added(curator, client):
    curator.act("make", action="ban_value", tag=["2008", ""], target="Years")
    assert facets(client)["Years"] == ["2009", "2010"]
    curator.act("make", action="pin_value", tag="zzmyroll", target="Years")
    curator.act("make", action="kind", tag=["castle", "bridge"], target="Stonework")
    refresh("browse")
    assert "zzmyroll" in facets(client)["Years"]
    assert sorted(facets(client)["Stonework"]) == ["bridge", "castle"]
    assert "Stonework" in curator.page("propose", action="kind").context["target_choices"]


def test_a_category_is_found_moved_and_pinned(curator, client):
    ((link, above),) = curator.page("categories", q="pisa").context["rows"]
    assert above.endswith("italy")
    assert curator.get(link.address).context["current"].label == "pisa"
    curator.act("make", action="move_category", tag="pisa", target="france")
    curator.act("make", action="pin_category", tag="madrid", target="typed for the other button")
    refresh()
    assert (parent(client, "pisa"), parent(client, "madrid")) == ("france", "All")


@pytest.mark.parametrize(("target", "reason"), [("pisa", "below it"), ("nowhere", "neither a tag nor")])
def test_an_impossible_move_is_refused_with_the_reason(curator, target, reason):
    assert reason in curator.act("make", action="move_category", tag="italy", target=target)
    assert not Rule.objects.exists()
