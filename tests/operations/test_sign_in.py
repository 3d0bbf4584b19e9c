"""The throttle on both sign-in pages, and the setting that closes the whole site."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.db.models import F
from django.test import Client

from browser.safety.models import Attempt
from browser.safety.throttle import MAX_ATTEMPTS, WINDOW

PAGES = ["/login/", "/admin/login/"]


@pytest.fixture(autouse=True)
def accounts(data_folder):
    User.objects.create_user("ana", password="right", is_staff=True)
    User.objects.create_user("ben", password="right")


@pytest.fixture
def private(settings):
    settings.FACETRY_LOGIN_REQUIRED = True


def sign_in(password, name="ana", page="/login/", client=None, **headers):
    return (client or Client()).post(page, {"username": name, "password": password}, **headers)


def guess_to_the_limit(**options):
    for _ in range(MAX_ATTEMPTS):
        assert sign_in("wrong", **options).status_code == 200


@pytest.mark.parametrize("guessed_at", PAGES)
def test_after_five_guesses_even_the_right_password_waits(guessed_at):
    guess_to_the_limit(page=guessed_at)
    for page in PAGES:
        reply = sign_in("right", page=page)
        assert (reply.status_code, reply["Retry-After"]) == (429, "900")
    assert sign_in("right", name="ben").status_code == 302


@pytest.mark.parametrize("spelling", [" ana ", "ａna"])
def test_another_spelling_or_address_gets_no_fresh_count(spelling):
    assert sign_in("right", name=spelling).status_code == 302
    guess_to_the_limit()
    assert sign_in("right", name=spelling, REMOTE_ADDR="192.0.2.7").status_code == 429


def test_a_name_without_an_account_is_treated_alike():
    guess_to_the_limit(name="nobody")
    assert sign_in("wrong", name="nobody").status_code == 429


def test_the_wait_ends_and_old_attempts_are_forgotten():
    guess_to_the_limit()
    sign_in("wrong", name="nobody")
    Attempt.objects.update(made=F("made") - WINDOW - timedelta(seconds=1))
    assert sign_in("right").status_code == 302
    assert not Attempt.objects.exists()


def test_a_stranger_cannot_lock_out_a_browser_that_has_signed_in_before(client):
    sign_in("right", client=client)
    client.post("/logout/")
    guess_to_the_limit()
    assert sign_in("right", client=client).status_code == 302
    guess_to_the_limit(client=client)
    assert sign_in("right", client=client).status_code == 429


def test_being_known_for_one_account_does_not_help_with_another(client):
    sign_in("right", name="ben", client=client)
    guess_to_the_limit()
    assert sign_in("right", client=client).status_code == 429


def test_an_attempt_keeps_neither_name_nor_address():
    sign_in("wrong", name="my real password", REMOTE_ADDR="192.0.2.7")
    [stored] = map(str, Attempt.objects.values_list())
    assert "password" not in stored and "192.0" not in stored


def test_signing_in_never_leads_to_another_site(client):
    assert sign_in("right", page="/login/?next=https://elsewhere.example/", client=client).url == "/"


def test_a_private_site_shows_pictures_and_api_only_to_accounts(client, sample, settings):
    photo = client.get("/api/browse/").json()["photos"][0]
    pages = ["/", "/directory/", "/tags/", photo["url"], photo["thumbnail"], "/download/?format=csv"]
    settings.FACETRY_LOGIN_REQUIRED = True
    assert all(client.get(page, follow=True).request["PATH_INFO"] == "/login/" for page in pages)
    assert [client.get(page).status_code for page in ("/api/browse/", "/api/directory/")] == [403, 403]
    assert [client.get(page).status_code for page in ("/healthz", "/static/site/site.css")] == [200, 200]

    sign_in("right", name="ben", client=client)
    for page in [*pages, "/api/browse/"]:
        reply = client.get(page, follow=True)
        assert reply.status_code == 200 and reply.request["PATH_INFO"] != "/login/"
        assert "private" in reply["Cache-Control"]
    assert client.get("/admin/").url.startswith("/admin/login/")


def test_an_open_site_sets_no_cookie(client, sample):
    for page in ("/", "/directory/", "/api/browse/"):
        assert not client.get(page).cookies


def test_a_visitor_signs_in_browses_and_signs_out(private, sample, page):
    page.goto("/?sort=title")
    page.get_by_label("Name").fill("ben")
    page.get_by_label("Password").fill("right")
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url("**/?sort=title")
    page.wait_for_function("() => document.querySelector('.tile img').naturalWidth > 0")
    page.get_by_role("button", name="Sign out").click()
    page.get_by_role("heading", name="Sign in to Facetry").wait_for()


def test_a_click_after_the_session_has_ended_asks_to_sign_in_again(private, sample, page):
    page.goto("/login/")
    page.get_by_label("Name").fill("ben")
    page.get_by_label("Password").fill("right")
    page.keyboard.press("Enter")
    link = page.get_by_role("link", name="Directory")
    link.wait_for()
    page.wait_for_load_state()
    page.context.clear_cookies()
    link.click()
    page.wait_for_url("**/login/?next=/directory/")
