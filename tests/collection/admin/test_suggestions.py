import pytest
from django.urls import reverse

from collection.models import Change, Rule
from collection.refresh import refresh
from tests.curating import noisy_records

pytestmark = pytest.mark.usefixtures("noisy")

PLURAL, TRANSLATION = "merge “churches” into “church”", "merge “italia” into “italy”"
AWARD, PRIVATE = "hide “flickraward”", "hide “zzmyroll”"


def queue(curator, **query):
    return {row.phrase: row for row in curator.page("suggestions", **query).context["rows"]}


def test_the_most_useful_come_first_with_evidence_and_nothing_is_merged_by_itself(curator):
    rows = queue(curator)
    assert list(rows) == [AWARD, PLURAL, TRANSLATION, PRIVATE]
    assert [row.evidence.label for row in rows.values()] == ["Award", "Plural", "Translation", "Private"]
    assert "Both are among Countries." in rows[TRANSLATION].evidence.sentences
    assert [(side.name, side.photos, len(side.samples)) for side in rows[PLURAL].sides] == [
        ("churches", 8, 3),
        ("church", 32, 3),
    ]
    assert not Rule.objects.exists()


def test_the_queue_is_filtered(curator):
    assert list(queue(curator, kind="hide")) == [AWARD, PRIVATE]
    assert list(queue(curator, kind="plural")) == list(queue(curator, q="church")) == [PLURAL]
    assert list(queue(curator, show="doubtful")) == [PRIVATE]


def test_an_accepted_suggestion_leaves_at_once_and_returns_when_undone(curator):
    rows = queue(curator)
    curator.act("decide", accept=rows[PLURAL].value, suggestion=[rows[AWARD].value])
    assert list(queue(curator)) == [AWARD, TRANSLATION, PRIVATE]
    curator.act("undo", Change.objects.get().pk)
    assert PLURAL in queue(curator)


def test_all_confident_ones_are_one_change_that_leaves_out_the_dismissed(curator, client):
    curator.act("decide", dismiss=queue(curator)[TRANSLATION].value)
    curator.act("decide", confident="")
    assert sorted(Change.objects.get().rules.values_list("tag", flat=True)) == ["churches", "flickraward"]
    refresh("browse")
    assert client.get(reverse("api-browse"), {"tag": "church"}).json()["count"] == 40


def test_a_dismissal_outlasts_an_import_that_turns_the_pair_round_and_can_be_taken_back(curator, publish):
    rows = queue(curator)
    curator.act("decide", dismiss="", suggestion=[rows[PLURAL].value, rows[PRIVATE].value])
    records, swap = noisy_records(), {"church": "churches", "churches": "church"}
    for record in records:
        record.tags = [swap.get(tag, tag) for tag in record.tags]
    publish(records)
    assert list(queue(curator)) == [AWARD, TRANSLATION]
    curator.act("decide", search={"show": "dismissed", "kind": "merge"}, restore="", everything="on")
    assert list(queue(curator, show="dismissed")) == [PRIVATE]
    assert "merge “church” into “churches”" in queue(curator)


def test_a_merge_made_the_other_way_settles_the_suggestion(curator):
    curator.act("make", action="merge", tag="church", target="churches")
    assert PLURAL not in queue(curator)
