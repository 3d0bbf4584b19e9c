import numpy as np
import pytest
from django.contrib.auth.models import Permission, User
from django.urls import reverse

from collection.jobs import run_next_job
from collection.models import Job, Rule
from collection.records import Record
from facets.lab.proofs import judge
from facets.solvers import Solution, highs
from tests.chromium import serious_findings

LAB, PROGRAM, PROVE, SAVE = (f"admin:facets_facetlab_{name}" for name in ("changelist", "program", "prove", "save"))
AWKWARD = '<b>"boat", sailing&x=1#$'
YEARS = ["2008", "2009", "2010", "2011"]
PAPER = {"subset": "church", "method": "paper"}


@pytest.fixture(autouse=True)
def patient_proofs(monkeypatch):
    monkeypatch.setattr(highs, "GRACE", 60)


@pytest.fixture
def churches(publish):
    photos = [["church", YEARS[n % 4], *["old"] * (n < 114), *[AWKWARD] * (n < 21)] for n in range(120)]
    for tags in photos[114:]:
        del tags[1]
    photos += [["bridge"]] * 30
    publish([Record(str(n), tags, owner=f"user{n % 31}") for n, tags in enumerate(photos)], "browse")


@pytest.fixture
def curator(churches, client):
    client.force_login(staff("curator", "view", "change"))
    return client


def staff(name, *rights):
    user = User.objects.create_user(name, password="secret", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=[f"{right}_facetlab" for right in rights]))
    return user


def first_facet(client, **state):
    return [tag for tag, _, _ in client.get(reverse(LAB, query=state)).context["cards"][0].values]


def test_settings_change_the_facets(curator):
    assert first_facet(curator, **PAPER) == YEARS
    assert first_facet(curator, **PAPER, cost="occurrences", excluded="2011") == ["old"]
    assert first_facet(curator, **PAPER, min_appearance="29") == YEARS[:2]
    assert first_facet(curator, **PAPER, overlap="0.5") == [*YEARS, AWKWARD]
    assert first_facet(curator, subset="church", excluded="2009, 2010") == ["2008", "2011"]


@pytest.mark.parametrize("method", ["default", "paper"])
def test_the_lab_shows_what_the_site_shows(curator, method):
    cards = curator.get(reverse(LAB, query={"subset": "church", "method": method})).context["cards"]
    facets = curator.get(reverse("api-browse", query={"tag": "church", "method": method})).json()["facets"]
    assert [[(tag, count) for tag, _, count in card.values] for card in cards] == [
        [(value["tag"], value["count"]) for value in facet["values"]] for facet in facets
    ]


def test_a_subset_is_tags_or_an_address(curator):
    subsets = {"": 150, "Church, 2008": 29, AWKWARD: 21, "https://example.org/?tag=2008&or=bridge#top": 59}
    for subset, count in (subsets | {"tag=church&not=old": 6, "church, bridge": 0}).items():
        for view in ("facets", "compare"):
            page = curator.get(reverse(LAB, query={"subset": subset, "method": "paper", "view": view}))
            assert page.context["trial"].subset.count == count
            assert "<b>&quot;" not in page.text
            assert AWKWARD not in page.text


def test_bad_input_is_named_and_kept(curator):
    for name, text, problem in [
        ("subset", "chruch", "Subset: No photo has the tag “chruch”."),
        ("subset", "?sort=sideways", "not a sort order"),
        ("overlap", "10%", "from 0 to 1, not “10%”"),
        ("beta", "1e999", "Rise at β"),
        ("excluded", '"boat', "quotes"),
        ("method", "magic", "Method:"),
        ("seconds", "86400", "Proof limit:"),
    ]:
        page = curator.get(reverse(LAB, query={name: text}))
        assert (page.status_code, page.context["form"][name].value()) == (200, text)
        assert problem in page.text


def test_extreme_settings_still_draw(curator):
    for extreme in (
        {"alpha": "0", "cutoff_alpha": "0"},
        {"beta": "1e9"},
        {"cutoff_beta": "0"},
        {"min_appearance": "999"},
    ):
        page = curator.get(reverse(LAB, query=PAPER | extreme | {"view": "compare", "why": "2008"}))
        assert page.text.count("<polyline") == 6
        assert "nan" not in "".join(column.chart.line for column in page.context["columns"])


def test_the_comparison_has_the_five_cost_functions_and_the_default(curator):
    page = curator.get(reverse(LAB, query={"subset": "church", "view": "compare", "excluded": "2011"}))
    assert {column.name: column.cards[0].values[0][0] for column in page.context["columns"]} == {
        "Number of occurrences": "old",
        "Uniformly": "2008",
        "Capped": "2008",
        "Logistic": "old",
        "Logistic with cutoff": "2008",
        "Default": "2008",
    }


def test_each_method_says_why(curator):
    def why(tag, **state):
        return " ".join(curator.get(reverse(LAB, query={**state, "why": tag})).context["reasons"])

    assert "out of facet 1: of its 114 photos it shares 29 with “2008”" in why("old", **PAPER)
    assert "Years" in why("2008", subset="church")
    assert why("nothing") == "The collection has no such tag."


@pytest.mark.parametrize(("method", "title"), [("paper", "Partitioning facet 1"), ("default", "Years")])
def test_a_facet_is_downloaded_and_proven(curator, method, title):
    state = {"subset": "church", "method": method}
    download = curator.get(reverse(PROGRAM, query=state | {"facet": title}))
    assert '.lp"' in download["Content-Disposition"]
    assert b'"2008"' in b"".join(download.streaming_content)

    address = curator.post(reverse(PROVE, query=state), {"facet": title}).url
    assert curator.post(reverse(PROVE, query=state), {"facet": title}).url == address
    assert "Waiting for its turn" in curator.get(address).text
    assert run_next_job()
    assert "Proven by HiGHS" in curator.get(address).text


def test_a_facet_that_has_gone_leads_back_to_the_lab(curator):
    for page in (
        curator.get(reverse(PROGRAM, query=PAPER | {"facet": "Colours"}), follow=True),
        curator.post(reverse(PROVE, query=PAPER), {"facet": "Colours"}, follow=True),
    ):
        assert "give no facet “Colours”" in page.text
        assert page.context["trial"].subset.count == 120
    assert not Job.objects.exists()


@pytest.mark.parametrize(
    ("theirs", "outcome", "words"),
    [
        ((10 + 1e-12, True), "proven", "Proven"),
        ((11, True), "beaten", "The optimum is worth 10.00% more"),
        ((11, False), "beaten", "proved nothing"),
        ((10, False), "open", "no better facet"),
        (None, "open", "no facet at all"),
    ],
)
def test_only_a_proof_is_called_one(theirs, outcome, words):
    verdict = judge(Solution(np.arange(2), 10, False), theirs and Solution(np.arange(2), *theirs), 20)
    assert verdict[0] == outcome
    assert words in verdict[1]


def test_saved_settings_are_rules_that_the_site_follows(curator):
    def site():
        return curator.get(reverse("api-browse", query={"tag": "church"})).json()["facets"]

    before = site()
    curator.post(reverse(SAVE, query=PAPER | {"overlap": "0.2", "facets": "2"}))
    curator.post(reverse(SAVE, query=PAPER | {"facets": "1"}))
    assert "from 0 to 1" in curator.post(reverse(SAVE, query=PAPER | {"overlap": "7"}), follow=True).text
    assert Rule.book().settings("facets") == {"method": "paper", "facets": "1"}
    assert set(Rule.objects.values_list("author", flat=True)) == {"curator"}
    assert [facet["title"] for facet in site()] == ["Partitioning facet 1"]
    assert "These are the site’s settings" in curator.get(reverse(LAB)).text

    curator.post(reverse(SAVE, query={"method": "default"}))
    assert site() == before


def test_looking_and_acting_each_take_a_permission(churches, client):
    def statuses():
        asked = PAPER | {"facet": "Partitioning facet 1"}
        looks = [client.get(reverse(name, query=asked)) for name in (LAB, PROGRAM, SAVE)]
        return [reply.status_code for reply in looks + [client.post(reverse(name), asked) for name in (PROVE, SAVE)]]

    assert statuses() == [302] * 5
    client.force_login(staff("other"))
    assert statuses() == [403] * 5
    client.force_login(staff("onlooker", "view"))
    assert statuses() == [200, 200, 405, 403, 403]
    other_job = Job.objects.create(title="Import", function="elsewhere")
    assert client.get(reverse("admin:facets_facetlab_proof", args=[other_job.pk])).status_code == 404


def open_lab(page):
    staff("curator", "view", "change").user_permissions.add(Permission.objects.get(codename="delete_rule"))
    page.goto(reverse(LAB))
    page.fill("[name=username]", "curator")
    page.fill("[name=password]", "secret")
    page.keyboard.press("Enter")
    page.wait_for_selector(".lab")


def test_a_curator_experiments_asks_proves_and_saves(churches, page):
    open_lab(page)
    first = page.locator(".lab-facet").first
    page.get_by_label("Subset").fill("church")
    page.get_by_label("The paper").check()
    page.get_by_role("heading", name="Cost curve").wait_for()
    page.locator("#used-cutoff_beta", has_text="60").wait_for()
    assert not page.get_by_label("Cap Θ").is_visible()

    page.get_by_label("Cost function").select_option("capped")
    page.get_by_label("Cap Θ").fill("200")
    page.get_by_label("Excluded tags").fill("2011")
    page.keyboard.press("Enter")
    first.get_by_role("link", name="old 114").wait_for()
    page.wait_for_url("**excluded=2011**")
    page.reload()
    page.get_by_role("link", name=AWKWARD + " 21").click()
    assert "21 with “old”" in page.locator("#why").inner_text()

    first.get_by_role("button", name="Prove with PuLP").click()
    first.get_by_text("Waiting for its turn").wait_for()
    run_next_job()
    first.get_by_text("Proven by HiGHS").wait_for()
    with page.expect_download() as download:
        first.get_by_role("link", name="Download .lp").click()
    assert "Maximize" in download.value.path().read_text()

    page.get_by_role("button", name="Save as the site’s settings").click()
    page.get_by_text("These are the site’s settings").wait_for()
    assert Rule.book().settings("facets") == {"method": "paper", "cost": "capped", "cap": "200", "excluded": "2011"}
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("heading", name="Not yet on the site").wait_for()
    assert not Rule.objects.exists()


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_the_lab_fits_the_screen_and_is_accessible(churches, open_page, scheme, width):
    open_lab(page := open_page(color_scheme=scheme, viewport={"width": width, "height": 800}))
    for view in ("facets", "compare"):
        page.goto(reverse(LAB, query=PAPER | {"view": view, "why": "old"}))
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert serious_findings(page) == []
