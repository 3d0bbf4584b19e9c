"""What is hidden is gone from everything public before any part is rebuilt."""

from itertools import product

import pytest
from django.urls import reverse
from PIL import Image

from collection.curation import add_rules, delete_rules
from collection.edition import stale_lanes
from collection.models import Rule
from collection.rulebook import Entry
from tests.curating import noisy_records, ref

SECRET = 5  # the photo with the secret title


@pytest.fixture
def site(publish, tmp_path):
    Image.new("RGB", (8, 6)).save(tmp_path / "a.jpg")
    records = noisy_records()
    records[SECRET].title, records[SECRET].image = "Xsecret", "a.jpg"
    records[SECRET].tags.append("xonlyhere")
    records[0].taggers = {"pisa": ["owner5", "owner0"]}
    publish(records, folder=tmp_path)


def everything_public(client):
    """Return each reply by its address. No address holds a word that the tests hide."""
    searches = ["", "tag=church", "tag=italy", "tag=rome", "q=view", "tag=2008&sort=title", "not=spain&page=2"]
    addresses = [
        f"{reverse(view)}?{search}&method={method}"
        for view, search, method in product(("browse", "api-browse", "directory"), searches, ("default", "paper"))
    ]
    addresses += [reverse(view) for view in ("tags", "api-tags", "owners")]
    addresses += [f"{reverse('choices', args=[0])}?tag={tag}" for tag in ("church", "paris")]
    addresses += [
        f"{reverse(view)}?q={start}" for view in ("complete", "api-complete", "directory") for start in "cxoz"
    ]
    addresses += [f"{reverse('download')}?format={name}" for name in ("csv", "jsonl")]
    addresses += [
        f"{reverse('api-directory')}?format={name}&method={method}"
        for name, method in product(("json", "graphml", "skos"), ("default", "paper"))
    ]
    addresses += [
        reverse(view, args=[ref(photo)]) for view in ("photo", "api-photo") for photo in (0, 1, 4, SECRET, 33)
    ]
    return {address: client.get(address, follow=True).getvalue().decode().lower() for address in addresses}


def count(client, **query):
    return client.get(reverse("api-browse"), query).json()["count"]


@pytest.mark.parametrize(
    ("rule", "words", "photos_left"),
    [
        (Entry("hide", "Castle"), ["castle"], 120),
        (Entry("hide_pattern", "c*st?e"), ["castle"], 120),
        (Entry("hide_photo", source="test", photo=str(SECRET)), ["xsecret", "xonlyhere", str(ref(SECRET))], 119),
        (Entry("hide_user", "owner5"), ["owner5", "xsecret", "zzmyroll", str(ref(SECRET))], 110),
    ],
)
def test_it_is_gone_from_every_reply_at_once_and_comes_back_unchanged(site, client, rule, words, photos_left):
    before = everything_public(client)
    assert all(any(word in text for text in before.values()) for word in words)
    add_rules([rule], "ana")
    assert stale_lanes() == ["browse", "directory"]
    replies = everything_public(client)
    assert [(word, address) for address, text in replies.items() for word in words if word in text] == []
    assert count(client) == photos_left
    assert count(client, tag=words[-2 % len(words)]) == count(client, q=words[-2 % len(words)]) == 0
    delete_rules(Rule.objects.all(), "ana")
    assert everything_public(client) == before


def test_a_hidden_photos_picture_is_gone_even_for_a_browser_that_has_it(site, client, curator):
    addresses = [reverse(view, args=[ref(SECRET)]) for view in ("thumbnail", "picture")]
    tags = [client.get(address)["ETag"] for address in addresses]
    add_rules([Entry("hide_photo", source="test", photo=str(SECRET))], "ana")
    for address, tag in zip(addresses, tags, strict=True):
        assert client.get(address, headers={"If-None-Match": tag}).status_code == 404
    own = curator.page("photo", ref(SECRET)).context["tile"].thumbnail
    assert (curator.get(own)["Content-Type"], client.get(own).status_code) == ("image/jpeg", 302)


def test_a_tag_is_hidden_under_a_name_that_the_snapshot_does_not_know_yet(site, client):
    add_rules([Entry("rename", "castle", "fort"), Entry("hide", "fort")], "ana")
    assert [address for address, text in everything_public(client).items() if "castle" in text] == []
