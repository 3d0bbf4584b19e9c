import pytest
from django.urls import reverse

from collection.admin import photos
from collection.importing import ImportOptions
from collection.models import Change, Rule
from collection.refresh import refresh
from tests.curating import noisy_records, ref

pytestmark = pytest.mark.usefixtures("noisy")


def ids(curator, **query):
    return sorted(int(tile.photo.id) for tile, _ in curator.page("photos", **query).context["cards"])


def public(client, photo_id):
    photo = client.get(reverse("api-photo", args=[ref(photo_id)])).json()
    return photo["title"], photo["taken"], sorted(photo["tags"])


def edit(curator, photo_id, **changes):
    shown = curator.page("photo", ref(photo_id)).context["form"].initial
    fields = {
        f"{prefix}{name}": shown[name] for name in ("title", "owner", "taken", "license") for prefix in ("", "initial-")
    }
    return curator.post(reverse("admin:edit-photo", args=[ref(photo_id)]), fields | changes)


def test_photos_are_found_by_text_id_tags_owner_and_date(curator):
    assert ids(curator, tag="churches") == list(range(0, 120, 15))
    assert ids(curator, tag="churches", **{"not": "italy"}) == [15, 30, 75, 90]
    assert ids(curator, q="view 117") == ids(curator, q="117") == [117]
    assert ids(curator, owner="owner5", **{"from": "2010"}) == [29, 65, 101]
    assert ids(curator, source="elsewhere") == []
    assert curator.page("photos", page="999").context["page"].number == 4


def test_an_edit_shows_at_once_and_only_what_changed_becomes_a_rule(curator):
    edit(curator, 3, title="The <b>bridge</b>", add='night, "a, b"', remove=["madrid"])
    assert sorted(Rule.objects.values_list("action", "tag")) == [
        ("add_tag", "a, b"),
        ("add_tag", "night"),
        ("edit_photo", "title"),
        ("remove_tag", "madrid"),
    ]
    page = curator.page("photo", ref(3))
    assert [name for name, _ in page.context["tags"]] == ["2008", "a, b", "church", "night", "spain"]
    assert "The &lt;b&gt;bridge" in page.text
    assert ids(curator, tag="night") == ids(curator, show="edited") == [3]
    assert 3 not in ids(curator, tag="madrid")


def test_a_bad_date_keeps_what_was_typed_and_changes_nothing(curator):
    response = edit(curator, 3, title="Kept", taken="some day")
    assert (response.status_code, Rule.objects.count()) == (400, 0)
    assert "is not a date" in response.text
    assert 'value="Kept"' in response.text


def test_edits_survive_an_import_and_a_prune_followed_by_an_import(curator, client, publish):
    edit(curator, 3, title="Mine", taken="14 Aug 2010", add="night", remove=["madrid"])
    curator.act("change-photos", do="hide", photo=[ref(4)])
    edited = ("Mine", "2010-08-14T00:00:00", ["2008", "church", "night", "spain"])
    records = noisy_records()
    records[3].title = "Theirs"
    publish(records)
    assert public(client, 3) == edited

    publish(records[10:], options=ImportOptions(prune=True))
    assert curator.page("photos").context["total"] == 110
    assert "not in the collection" in curator.page("rule", Rule.objects.first().pk).text
    publish(records)
    assert public(client, 3) == edited
    assert client.get(reverse("photo", args=[ref(4)])).status_code == 404


def test_bulk_tagging_takes_all_that_was_found_and_is_undone_in_one_go(curator, client):
    said = curator.act("change-photos", search={"tag": "castle"}, everything="on", operation="add", text="Fort, old")
    assert said == "Done: Add “Fort” to 40 photos, add “old” to 40 photos."
    assert curator.page("photos", tag="fort").context["total"] == 40
    refresh("browse")
    assert client.get(reverse("api-browse"), {"tag": "fort"}).json()["count"] == 40
    assert curator.act("undo", Change.objects.get().pk) == "Undone: 80 rules."
    assert not Rule.objects.exists()


def test_a_removed_tag_can_be_added_again_under_a_merged_name(curator, client):
    curator.act("change-photos", operation="remove", text="churches", photo=[ref(0), ref(1)])
    assert Rule.objects.get().photo == "0"
    curator.act("make", action="merge", tag="churches", target="church")
    curator.act("change-photos", operation="add", text="church", photo=[ref(0)])
    refresh("browse")
    assert "church" in public(client, 0)[2]


def test_hidden_photos_stay_in_the_curators_view_and_come_back(curator):
    curator.act("change-photos", do="hide", photo=[ref(1), ref(2)])
    assert ids(curator, show="hidden") == [1, 2]
    curator.act("change-photos", do="show", photo=[ref(1)])
    assert ids(curator, show="hidden") == [2]
    curator.act("make", action="hide_user", tag="owner1")
    assert "because their owner is" in curator.act("change-photos", do="show", photo=[ref(1)])


def test_too_many_changes_or_none_are_refused(curator, monkeypatch):
    monkeypatch.setattr(photos, "MOST_RULES_AT_ONCE", 100)
    assert "can make 100 changes" in curator.act("change-photos", everything="on", do="hide")
    assert "Tick the photos" in curator.act("change-photos", do="hide", photo=["x", "9" * 19])
    assert "type the tags" in curator.act("change-photos", operation="add", text=" , ", photo=[ref(1)])
    assert not Rule.objects.exists()
