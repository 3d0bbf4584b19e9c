import json
import re
from html import unescape

import pytest

from collection.importing import import_source
from collection.records import Record
from collection.refresh import refresh
from collection.text import tag_key


def browse(client, query=""):
    return client.get(f"/api/browse/?{query}").json()


def links(response, kind):
    return [unescape(address) for address in re.findall(rf'<a class="{kind}[^"]*" href="([^"]+)"', response.text)]


@pytest.mark.parametrize("query", ["", "tag=summer", "tag=summer&or=winter&not=night&sort=title", "method=paper"])
def test_every_value_counts_the_page_that_it_opens(client, sample, query):
    values = [value for facet in browse(client, query)["facets"] for value in facet["values"]]
    assert len(values) > 5
    for value in values[::3]:
        assert browse(client, value["query"])["count"] == value["count"] > 0


def test_the_page_shows_what_the_api_gives_in_the_same_order(client, sample):
    query = "tag=summer&sort=oldest&page=2"
    data, page = browse(client, query), client.get(f"/?{query}")
    assert [address.partition("?")[0] for address in links(page, "tile")] == [photo["url"] for photo in data["photos"]]
    queries = [f"/?{value['query']}" for facet in data["facets"] for value in facet["values"] + facet["overlapping"]]
    assert [address for address in links(page, "value") if address in queries] == queries


def test_no_link_to_exclude_leads_to_an_empty_page(client, sample):
    addresses = links(client.get("/?tag=summer"), "aside")
    assert addresses
    assert all(browse(client, address[2:])["count"] for address in addresses[::4])


def test_paging_reaches_every_photo_once(client, sample):
    first = browse(client)
    pages = [browse(client, f"sort=shuffled&page={number}") for number in range(1, first["pages"] + 2)]
    assert len({photo["id"] for page in pages for photo in page["photos"]}) == first["count"]
    assert pages[-1]["photos"] == []


def test_previous_and_next_walk_the_results(client, sample):
    query = "tag=summer&tag=night&sort=title"
    expected = [photo["url"] for photo in browse(client, query)["photos"]]
    walked, address = [], f"/api{expected[0]}?{query}"
    while address:
        walked.append(client.get(address).json())
        address = walked[-1]["next"]
    assert [photo["url"] for photo in walked] == expected
    assert [photo["previous"] for photo in walked[:2]] == [None, f"/api{expected[0]}?{query}"]


def test_the_tag_list_reaches_tags_that_no_facet_shows(client, publish):
    publish([Record(str(number), ["common", f"rare {number}"]) for number in range(70)], "browse")
    pages = [client.get(f"/api/tags/?tag=common&page={number}").json() for number in (1, 2)]
    assert len({tag["tag"] for page in pages for tag in page["tags"]}) == pages[0]["count"] == 71
    assert client.get("/api/tags/?find=rare+69").json()["tags"] == [
        {"tag": "rare 69", "count": 1, "query": "tag=rare+69"}
    ]


def test_completion_counts_under_the_filters_and_puts_the_typed_tag_first(client, publish):
    tags = [["paris", "Café", "café terrace"], ["paris", "café terrace", "old cafe"], ["paris", "old cafe"], ["cafes"]]
    publish([Record(str(number), own) for number, own in enumerate(tags)], "browse")
    found = client.get("/api/complete/?tag=paris&q=cafe").json()["tags"]
    assert [(tag["tag"], tag["count"]) for tag in found] == [("Café", 1), ("café terrace", 2), ("old cafe", 2)]


def test_every_awkward_tag_survives_import_link_page_and_api(client, data_folder, shared):
    path = shared / "data" / "awkward-tags.jsonl"
    import_source(path)
    refresh("browse")
    photos = [json.loads(line) for line in path.read_text().splitlines()]
    keys = {photo["id"]: {tag_key(str(tag)) for tag in photo["tags"]} for photo in photos}
    assert {photo["id"]: set(map(tag_key, photo["tags"])) for photo in browse(client)["photos"]} == keys
    listed = client.get("/api/tags/").json()["tags"]
    assert links(client.get("/tags/"), "value") == [f"/?{tag['query']}" for tag in listed]
    assert {tag_key(tag["tag"]) for tag in listed} == set().union(*keys.values())
    for tag in listed:
        expected = {photo for photo, own in keys.items() if tag_key(tag["tag"]) in own}
        assert {photo["id"] for photo in browse(client, tag["query"])["photos"]} == expected
        page = client.get(f"/?{tag['query']}").text
        assert f"<bdi>{tag['tag']}</bdi>" in unescape(page)
        assert "<b>bold" not in page


def test_health_is_ready_only_when_every_lane_has_caught_up(client, publish):
    publish([Record("1", ["pisa"])], "browse")
    assert client.get("/healthz").json() == {"ready": False}
    refresh()
    assert client.get("/healthz").json() == {"ready": True}


def test_failures_are_json(client, data_folder):
    assert client.get("/api/browse/").status_code == 503
    reply = client.get("/api/browse/?from=yesterday")
    assert (reply.status_code, "not a date" in reply.json()["error"]) == (400, True)
