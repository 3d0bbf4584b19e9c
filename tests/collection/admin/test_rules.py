import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from collection.models import Change, Rule
from collection.refresh import refresh

pytestmark = pytest.mark.usefixtures("noisy")


@pytest.mark.parametrize(
    ("rule", "photos", "said"),
    [
        ({"action": "merge", "tag": ["churches", "church"]}, 8, "“church” goes from 32 to 40 photos"),
        ({"action": "merge", "tag": "churches", "target": "chruch"}, 8, "is a new tag"),
        ({"action": "rename", "tag": "pisa", "target": "Rome"}, 30, "the two become one"),
        ({"action": "imply", "tag": "rome", "target": "italy"}, 6, "from 54 to 60"),
        ({"action": "hide_pattern", "tag": "ital*"}, 60, "matches 2 tags"),
        ({"action": "hide_user", "tag": "owner3"}, 10, "their name"),
        ({"action": "hide", "tag": "nothing"}, 0, "waits until an import"),
    ],
)
def test_a_preview_says_what_the_rule_would_affect_and_writes_nothing(curator, rule, photos, said):
    page = curator.page("propose", **rule)
    assert page.context["effect"].photos.count == photos
    assert said in page.text
    assert not Rule.objects.exists()


def test_a_preview_warns_of_what_would_be_hidden_or_come_to_light(curator):
    curator.act("make", action="hide_pattern", tag="pis*")
    assert "will not hide “tower”" in curator.page("propose", action="rename", tag="pisa", target="tower").text
    assert "what joins it is hidden too" in curator.page("propose", action="merge", tag="rome", target="pisa").text


def test_a_cycle_is_refused_in_the_preview_and_when_sent_anyway(curator):
    curator.act("make", action="merge", tag="churches", target="church")
    back = {"action": "merge", "tag": "church", "target": "churches"}
    assert "church → churches → church" in curator.page("propose", **back).context["refusal"]
    assert curator.act("make", **back).startswith("Nothing was changed. Merging and renaming would go round")


def test_old_links_to_a_merged_or_renamed_tag_still_work(curator, client):
    curator.act("make", action="merge", tag="churches", target="church")
    curator.act("make", action="rename", tag="church", target="Chapel")
    refresh()
    for tag in ("churches", "church", "chapel"):
        assert client.get(reverse("api-browse"), {"tag": tag}).json()["count"] == 40
        assert "Chapel" in client.get(reverse("directory"), {"tag": tag}, follow=True).text


def test_the_list_shows_author_reach_and_what_was_replaced(curator):
    curator.act("make", action="hide", tag="pisa")
    curator.act("make", action="name_facet", tag="Years", target="When")
    curator.act("make", action="name_facet", tag="Years", target="Time")
    rows = curator.page("rules").context["rows"]
    assert [(row.rule.author, row.replaced, reach) for row, reach in rows] == [
        ("ana", False, None),
        ("ana", True, None),
        ("ana", False, 30),
    ]
    assert curator.page("rules", q="PIS").context["total"] == curator.page("rules", action="hide").context["total"] == 1


def test_everything_is_undone_and_a_change_is_put_back(curator):
    curator.act("make", action="hide", tag=["pisa", "rome"])
    curator.act("make", action="hide", tag="paris")
    assert "Undone: 3 rules" in curator.act("undo-everything")
    assert "undone by ana" in curator.page("history").text
    first = Change.objects.earliest("pk").pk
    assert curator.act("redo", first) == "Done: Hide “pisa”, hide “rome”."
    assert "Nothing was changed" in curator.act("redo", first)
    assert Rule.objects.count() == 2


def test_rules_are_downloaded_and_uploaded(curator):
    curator.act("make", action="rename", tag="pisa", target="=1+1")
    table = curator.page("download-rules").getvalue()
    assert b"'=1+1" in table
    curator.act("undo-everything")
    assert (
        curator.act("upload-rules", file=SimpleUploadedFile("r.csv", table)) == "r.csv: 1 rule added, 0 already there."
    )
    assert Rule.objects.get().target == "=1+1"


def test_a_form_only_leads_back_into_this_site(curator):
    for wanted, got in (("/admin/tags/?q=a", "/admin/tags/?q=a"), ("//example.org/", "/admin/")):
        assert curator.post(reverse("admin:make"), {"action": "hide", "tag": "a", "next": wanted}).url == got
