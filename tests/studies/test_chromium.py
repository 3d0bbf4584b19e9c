import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from studies.models import Cue, Event, Study, Trial
from tests.chromium import serious_findings
from tests.studies.designs import COLLECT, design, opened, records, ref

expect.set_options(timeout=20_000)


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


def rate(page, point):
    for radio in page.locator(f"[type=radio][value='{point}']").all():
        radio.check()
    press(page, "Continue")


def begin(page, link="/study/s/"):
    page.goto(link)
    for name in ("I agree to take part", "Continue", "Start"):
        press(page, name)


def reported(page):
    return page.expect_response(lambda response: response.url.endswith("/report/") and response.status == 204)


@pytest.fixture
def admin_page(open_page, researcher, live_server):
    page = open_page()
    page.context.add_cookies(
        [{"name": "sessionid", "value": researcher.cookies["sessionid"].value, "url": live_server.url}]
    )
    return page


def test_from_the_link_to_the_completion_code(photos, page, settings):
    settings.FACETRY_LOGIN_REQUIRED = True
    tasks = [{"photo": ref(45), "time_limit": 600}, COLLECT]
    opened(
        design(
            {"cloud": True},
            {"facets": "default"},
            tasks=tasks,
            ask_ease=True,
            ask_sus=True,
            ask_preference=True,
            completion_code="C0DE",
        )
    )
    page.goto("/study/s/?PROLIFIC_PID=p&STUDY_ID=j&SESSION_ID=s")
    assert serious_findings(page) == []
    press(page, "I agree to take part")
    for _ in range(2):
        press(page, "Continue")
        press(page, "Start")
        assert page.locator(".study-cue img").evaluate("image => image.decode().then(() => image.naturalWidth)") == 80
        expect(page.get_by_role("timer")).to_have_text(re.compile(r"\d+:\d\d"))
        page.locator("#facets a", has_text="italy").first.click()
        page.locator(f"button[value='{ref(0)}']").click()
        expect(page.locator("#study-status")).to_have_text("That is not it. Tries left: 2")
        page.locator(f"button[value='{ref(45)}']").click()
        expect(page.get_by_text("You found it.")).to_be_visible()
        rate(page, 6)
        press(page, "Start")
        for tag in ("church", "italy"):
            page.locator("#facets a", has_text=tag).first.click()
        expect(page.locator(".grid > li")).to_have_count(6)
        for button in page.locator(".study-choose").all()[:4]:
            button.click()
        page.get_by_role("button", name="Put back collected photo 4").click()
        expect(page.locator(".study-choose").first).to_have_text("Collect")
        expect(page.locator("#study-status")).to_have_text("3 collected")
        assert serious_findings(page) == []
        press(page, "I’m done")
        rate(page, 4)
        assert serious_findings(page) == []
        rate(page, 5)
    rate(page, 2)
    expect(page.locator("#completion-code")).to_have_text("C0DE")
    trials = Trial.objects.values_list("outcome", "clicks", "wrong_picks", "recall")
    assert list(trials) == [("found", 3, 1, None), ("done", 7, 0, 0.5)] * 2
    page.goto("/")
    assert "/login/" in page.url


def test_the_browser_reports_back_reload_folds_and_the_very_link(photos, page):
    opened(design({"cloud": True, "facets": "default"}))
    begin(page)
    in_cloud = page.locator(".cloud li").all_inner_texts()
    for act in (page.locator(".cloud a").nth(4).click, page.go_back, page.go_forward, page.reload):
        with reported(page):
            act()
    with reported(page):
        page.get_by_text("All tags", exact=True).click()
    with reported(page):
        page.locator("#tags-found a.value").nth(1).click()
    events = Event.objects.exclude(action__in=["start", "arrive", "list", "hidden"]).order_by("at")
    assert list(events.values_list("action", "group", "position")) == [
        ("narrow", "Cloud", 5),
        *[(action, "", None) for action in ("back", "forward", "reload", "unfold")],
        ("narrow", "All tags", 2),
    ]
    assert in_cloud[4].startswith(events[0].label)


def test_time_away_is_recorded_and_coming_back_resumes(photos, page):
    opened(design())
    begin(page)
    page.goto("/?tag=lake")
    page.close()
    later = page.context.new_page()
    later.wait_for_timeout(1500)
    with reported(later):
        later.goto("/study/s/")
    assert later.url.endswith("/?tag=lake")
    assert Event.objects.get(action="hidden").hidden_ms >= 1500


def test_the_clock_ends_the_task_and_the_study_leads_back_to_the_recruiter(photos, page, live_server):
    opened(design(tasks=[{"photo": ref(0), "time_limit": 1}], completion_url=f"{live_server.url}/healthz?cc={{code}}"))
    begin(page)
    page.wait_for_url("**/healthz?cc=*")
    assert Trial.objects.get().outcome == "timed_out"


def test_a_researcher_goes_from_nothing_to_a_link(photos, admin_page):
    page = admin_page
    page.goto("/admin/studies/study/")
    press(page, "Make the example")
    press(page, "Preview as a participant")
    press(page, "I agree to take part")
    press(page, "End the preview")
    expect(page.get_by_text("All pictures load.")).to_be_visible()
    assert serious_findings(page) == []
    press(page, "Open the study")
    assert page.locator("#study-link").input_value().endswith("/study/example/")
    assert Study.objects.get().is_open


def test_remote_pictures_must_load_and_are_copied_by_the_researchers_browser(publish, admin_page, open_page):
    publish(records("https://pictures.example/{}.jpg"))
    study, picture = design(), io.BytesIO()
    Image.new("RGB", (1280, 960), "teal").save(picture, "JPEG")
    admin_page.route("https://pictures.example/**", lambda route: route.fulfill(status=404))
    admin_page.goto(f"/admin/studies/study/{study.pk}/launch/")
    expect(admin_page.get_by_text("1 of 1 did not load")).to_be_visible()
    expect(admin_page.get_by_role("button", name="Open the study")).to_be_disabled()

    shared = {"body": picture.getvalue(), "content_type": "image/jpeg", "headers": {"Access-Control-Allow-Origin": "*"}}
    admin_page.route("https://pictures.example/**", lambda route: route.fulfill(**shared))
    admin_page.reload()
    press(admin_page, "Open the study")
    page = open_page()
    page.route("https://pictures.example/**", lambda route: route.fulfill(status=404))
    begin(page)
    assert page.locator(".study-cue img").evaluate("image => image.decode().then(() => image.naturalWidth)") == 640
    assert Cue.objects.count() == 1
