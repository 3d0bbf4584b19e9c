"""A curator's first ten minutes, in Chromium, on a real `serve` with nothing else started."""

import re

import pytest
from playwright.sync_api import expect

from collection.sample import generate_records
from collection.spreadsheets import write_csv
from tests.chromium import serious_findings
from tests.operations.sites import PATIENCE, Site

expect.set_options(timeout=20_000)


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path / "site").start()
    yield site.ready()
    site.stop()


@pytest.fixture
def table(tmp_path):
    """Generated photos, with plurals, awards and private tags among their tags."""
    rows = [(each.id, each.title, each.owner, ", ".join(each.tags)) for each in generate_records(1500, seed=3)]
    write_csv(path := tmp_path / "town.csv", ("id", "title", "owner", "tags"), rows)
    return path


class Curator:
    def __init__(self, page, site):
        self.page, self.site = page, site

    def open(self, tab):
        self.page.get_by_role("navigation", name="Admin").get_by_role("link", name=tab, exact=True).click()

    def press(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).click()

    def is_told(self, text):
        expect(self.page.get_by_role("status")).to_contain_text(text)
        expect(self.page.locator(".site-status")).to_have_text("Up to date", timeout=1000 * PATIENCE)

    def import_table(self, table, outcome):
        self.open("Import")
        self.page.get_by_label("Table").set_input_files(table)
        self.press("Upload and preview")
        expect(self.page.locator(".rows tbody tr")).to_have_count(10)
        self.press("Import")
        expect(self.page.locator(".note.good")).to_contain_text(outcome, timeout=1000 * PATIENCE)
        self.site.ready()


def first_pages(site):
    return site.everything_shown(), [site.visitor.get(address).text for address in ("/", "/directory/", "/tags/")]


def test_import_merge_hide_name_move_import_again_and_undo_all(site, table, open_page):
    address = f"http://127.0.0.1:{site.port}"
    page, visitor = open_page(base_url=address), open_page(base_url=address)
    curator = Curator(page, site)
    page.goto("/admin/")
    page.get_by_label("Name").fill("curator")
    page.get_by_label("Password").fill(site.password)
    page.keyboard.press("Enter")
    expect(page.locator(".steps .next")).to_contain_text("Import photos")

    curator.import_table(table, "1,500 added")
    imported = first_pages(site)
    page.get_by_role("link", name="What to do next").click()
    page.locator(".steps .next", has_text="Review suggestions").click()

    page.get_by_label("Kind").select_option("plural")
    page.wait_for_url("**kind=plural*")
    plural, singular = re.findall("“(.+?)”", page.locator(".suggestions h2").first.inner_text())
    united = site.count(f"tag={plural}&or={singular}")
    assert site.count(f"tag={singular}") < united
    page.get_by_label("All on this page").check()
    curator.press("Accept ticked")
    curator.is_told("Done: ")

    curator.open("Tags")
    page.get_by_role("searchbox").fill("winter")
    curator.press("Search")
    page.get_by_label("Tick winter", exact=True).check()
    curator.press("Hide…")
    expect(page.locator("#preview")).to_contain_text(f"This affects {site.count('tag=winter')} photos")
    curator.press("Apply")
    curator.is_told("Hide “winter”")

    curator.open("Facets")
    years = page.get_by_role("region", name="Years")
    years.get_by_label("Title of Years").fill("When it was taken")
    curator.press("Rename", years)
    curator.is_told("When it was taken")

    curator.open("Directory")
    page.get_by_role("searchbox").fill("castle")
    curator.press("Search")
    page.get_by_label("Tick castle", exact=True).check()
    page.get_by_label("The new parent").fill("summer")
    curator.press("Move ticked")
    curator.is_told("Move “castle” under “summer”")
    expect(page.get_by_role("row", name="Tick castle castle")).to_contain_text("› summer")

    def visitors_see_it_all():
        visitor.goto(f"/?tag={plural}")
        expect(visitor.locator("main")).to_contain_text(f"{united} photos")
        visitor.goto("/")
        expect(visitor.get_by_role("heading", name="When it was taken")).to_be_visible()
        expect(visitor.get_by_role("link", name="summer").first).to_be_attached()
        assert "tag=winter" not in visitor.content()
        visitor.goto("/directory/?tag=castle")
        expect(visitor.locator(".crumbs")).to_contain_text("summer")

    visitors_see_it_all()
    curated = first_pages(site)
    curator.import_table(table, "1,500 unchanged")
    visitors_see_it_all()
    assert first_pages(site) == curated != imported

    curator.open("History")
    expect(page.locator(".lines li")).to_have_count(4)
    page.get_by_text("Undo everything…").click()
    page.get_by_role("button", name="Undo all").click()
    curator.is_told("Undone")
    assert first_pages(site) == imported


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 375)])
def test_every_page_is_accessible_and_fits_the_screen(noisy, curator, open_page, live_server, scheme, width):
    curator.act("make", action="hide", tag="rome")
    page = open_page(color_scheme=scheme, viewport={"width": width, "height": 800})
    page.context.add_cookies([{"name": "sessionid", "value": curator.session.session_key, "url": live_server.url}])
    photo = curator.page("photos").context["cards"][0][0].address.removeprefix("/admin/")
    pages = ["", "import/", "suggestions/", "photos/", photo, "tags/?q=r", "panel/", "categories/", "rules/"]
    for address in (*pages, "rules/new/?action=merge&tag=pisa&target=rome"):
        page.goto(f"/admin/{address}")
        assert serious_findings(page) == [], address
        assert page.evaluate("document.documentElement.scrollWidth") <= width, address


def test_a_rule_is_previewed_while_it_is_typed_and_undone_from_its_message(noisy, curator, page, live_server):
    page.context.add_cookies([{"name": "sessionid", "value": curator.session.session_key, "url": live_server.url}])
    page.goto("/admin/rules/new/")
    page.get_by_label("Kind of rule").select_option("imply")
    page.get_by_label("Tag to imply").press_sequentially("ital")
    expect(page.locator("#target-choices [value=italy]")).to_be_attached()
    page.get_by_label("Tag to imply").press("y")
    page.locator("[name=tag]").first.fill("rome")
    expect(page.locator("#preview")).to_contain_text("“italy” goes from 54 to 60 photos")
    page.get_by_role("button", name="Apply").click()
    for button, said in (("Undo", "Undone: Let “rome” imply"), ("Put back", "Done: Let “rome” imply")):
        page.get_by_role("status").get_by_role("button", name=button).click()
        expect(page.get_by_role("status")).to_contain_text(said)
