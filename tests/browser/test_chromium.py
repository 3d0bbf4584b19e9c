"""The site as a visitor meets it."""

import re

import pytest
from playwright.sync_api import expect

from collection.records import Record
from tests.chromium import serious_findings

PHONE = {"width": 375, "height": 720}


def state(page):
    return page.url, page.locator("h1").inner_text(), page.locator(".facet h2, .facet .name").all_text_contents()


def choose(page, value):
    """Click a value, and wait for the page with the count that it promised."""
    count = value.locator(".count").inner_text()
    address = value.get_attribute("href")
    value.click()
    page.wait_for_url(lambda url: url.endswith(address))
    expect(page.locator("h1")).to_have_text(re.compile(f"^{count} photo"))


def value_named(scope, name):
    return scope.locator("a.value").filter(has_text=re.compile(f"^{name}\\b")).first


def test_back_back_again_and_reload_restore_the_page(sample, page):
    page.goto("/")
    seen = []
    for _ in range(2):
        seen.append(state(page))
        choose(page, page.locator(".facet a.value").first)
    last = state(page)
    page.reload()
    assert state(page) == last
    for earlier in reversed(seen):
        page.go_back()
        expect(page.locator("h1")).to_have_text(earlier[1])
        assert state(page) == earlier


def test_a_chip_switches_adds_and_removes(sample, page):
    page.goto("/?tag=summer")
    page.locator(".chip summary").click()
    choose(page, value_named(page.locator(".chip"), "winter"))
    page.locator(".chip summary").click()
    page.get_by_role("link", name="or spring").click()
    expect(page.locator(".chip summary")).to_contain_text("winter or spring")
    page.locator(".chip summary").click()
    page.get_by_label("Or any other tag").fill("night")
    page.keyboard.press("Enter")
    page.wait_for_url("**/?tag=winter&or=spring&or=night")
    page.locator(".facet a.aside").first.click()
    expect(page.locator(".chip.negative")).to_be_visible()
    page.get_by_role("link", name="Remove winter").click()
    expect(page.locator(".chip")).to_have_count(1)


def test_the_keyboard_alone_searches_and_steps_through_photos(sample, page):
    page.goto("/?tag=summer")
    page.keyboard.press("/")
    page.keyboard.type("lightho")
    expect(page.locator("#completions a").first).to_contain_text("lighthouse")
    page.wait_for_load_state("networkidle")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.wait_for_url("**/?tag=summer&tag=lighthouse")
    page.locator(".tile").first.press("Enter")
    page.get_by_role("button", name="Full screen", exact=True).press("Enter")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".steps .count")).to_contain_text("2 of")
    expect(page.locator("#full-screen")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#full-screen")).to_be_hidden()


def test_all_tags_can_be_searched_and_paged(sample, page):
    page.goto("/")
    page.get_by_text("All tags", exact=True).click()
    listed = page.locator("#tags-found a.value")
    expect(listed).to_have_count(50)
    page.locator("#tags-found .more").click()
    expect(listed).to_have_count(100)
    page.get_by_label("Find among the tags").fill("windm")
    expect(listed.first).to_contain_text("windmill")
    choose(page, listed.first)


def test_owner_and_dates_filter(sample, page):
    page.goto("/")
    page.get_by_text("Owner", exact=True).click()
    choose(page, page.locator("#owners-found a.value").first)
    page.get_by_text("Date taken").click()
    page.get_by_label("From", exact=True).fill("2015")
    page.get_by_role("button", name="Apply").click()
    expect(page.locator(".chip")).to_have_text([re.compile("by "), re.compile("from 2015")])


def test_a_folded_facet_stays_folded(sample, page):
    page.goto("/")
    page.locator("[data-facet=years] > summary").click()
    choose(page, value_named(page.locator(".facets"), "summer"))
    expect(page.locator("[data-facet=years]")).not_to_have_attribute("open", "")


def test_a_phone_without_javascript_has_a_drawer_and_every_choice(sample, open_page):
    page = open_page(viewport=PHONE, java_script_enabled=False)
    page.goto("/")
    expect(page.locator(".facets")).to_be_hidden()
    page.get_by_role("button", name="Narrow down").click()
    choose(page, value_named(page.locator(".facets"), "summer"))
    page.locator(".chip summary").click()
    page.get_by_role("link", name="Other choices").click()
    choose(page, value_named(page, "winter"))


def test_a_picture_that_fails_becomes_a_card_with_title_and_tags(publish, page, live_server):
    publish([Record("1", ["pisa", "tower"], "Leaning", image=f"{live_server.url}/gone.jpg")], "browse")
    page.goto("/")
    expect(page.locator(".tile.bare i")).to_have_text("pisa, tower")
    expect(page.locator(".tile img")).to_be_hidden()


@pytest.mark.parametrize("look", [{"color_scheme": "light"}, {"color_scheme": "dark", "viewport": PHONE}], ids=str)
def test_no_page_has_a_serious_finding_or_scrolls_sideways(sample, open_page, look):
    page = open_page(**look)
    page.goto("/")
    photo = page.locator(".tile").first.get_attribute("href")
    for address in ["/?tag=summer&not=night", photo, "/tags/", "/choices/0/?tag=summer", "/?tag=none", "/gone/"]:
        page.goto(address)
        assert serious_findings(page) == [], address
        assert page.locator("html").evaluate("root => root.scrollWidth <= root.clientWidth"), address
