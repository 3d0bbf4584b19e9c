import pytest

from collection.models import Rule
from collection.refresh import refresh
from tests.curating import ref

pytestmark = pytest.mark.usefixtures("noisy")


def listed(curator, view="tags", **query):
    return [(row.name, row.photos) for row in curator.page(view, **query).context["rows"]]


def test_tags_are_searched_filtered_and_sorted(curator):
    assert listed(curator, q="CHUR") == [("church", 32), ("churches", 8)]
    assert listed(curator, q="*a?ard") == [("flickraward", 18)]
    assert listed(curator, show="private") == [("zzmyroll", 10)]
    names = [name for name, _ in listed(curator, sort="name")]
    assert names == sorted(names)
    assert curator.page("complete", q="ita").json()["tags"][1] == {"name": "italia", "photos": 6}


def test_the_list_is_the_same_before_and_after_the_snapshot_catches_up(curator):
    curator.act("make", action="merge", tag=["churches", "church"], target="church")
    curator.act("make", action="rename", tag="rome", target="Roma")
    curator.act("make", action="imply", tag="Roma", target="capital")
    curator.act("make", action="imply", tag="pisa", target="italy")
    curator.act("change-photos", operation="add", text="Night", photo=[ref(1), ref(2)])
    early = listed(curator)
    assert {("church", 40), ("Roma", 30), ("capital", 30), ("Night", 2)} < set(early)
    assert not {"churches", "rome"} & set(dict(early))
    assert listed(curator, q="churches") == [("church", 40)]
    refresh("browse")
    assert sorted(listed(curator)) == sorted(early)
    assert [name for name, _ in listed(curator, show="changed", sort="name")] == [
        *("capital", "church", "italy", "Night", "pisa", "Roma")
    ]


def test_a_merged_tags_page_is_that_of_what_it_became(curator):
    curator.act("make", action="merge", tag="churches", target="church")
    page = curator.page("tag", tag="Churches").context
    assert (page["row"].name, page["row"].formerly) == ("church", ["churches"])
    assert [row.sentence for row in page["rules"]] == ["Merge “churches” into “church”"]


def test_hidden_tags_stay_listed_and_come_back(curator):
    curator.act("make", action="hide", tag="zzmyroll")
    curator.act("make", action="hide_pattern", tag="*award")
    assert listed(curator, show="hidden") == [("flickraward", 18), ("zzmyroll", 10)]
    assert "The pattern “*award” hides that" in curator.act("show-tags", tag="flickraward")
    assert curator.act("show-tags", tag="zzmyroll") == "Undone: Hide “zzmyroll”."


def test_users_are_found_hidden_and_shown_again(curator):
    assert listed(curator, "users", q="NER1", sort="name") == [("owner1", 10), ("owner10", 10), ("owner11", 10)]
    assert curator.page("users", sort="taggings").context["rows"][0][:3] == ("owner5", 10, 51)
    curator.act("make", action="hide_user", tag=["owner1", "owner2"])
    assert listed(curator, "users", show="hidden") == [("owner1", 10), ("owner2", 10)]
    curator.act("show-users", tag="owner1")
    assert Rule.objects.get().tag == "owner2"
