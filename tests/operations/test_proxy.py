"""A private site behind nginx, with HTTPS and under a path prefix, configured as the manual says."""

import re
import shutil
import ssl
import subprocess
from contextlib import suppress
from urllib.parse import urlsplit

import httpx
import pytest

from benchmarks.processes import free_port
from tests.operations.conftest import lacking
from tests.operations.crawling import crawl
from tests.operations.sites import PATIENCE, PROJECT, Browser, wait_until

AROUND_THE_SERVER = """daemon off; master_process off; pid nginx.pid; events {}
http { client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t; %s }"""
SELF_SIGNED = (
    "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem"
    " -subj /CN=localhost -addext subjectAltName=DNS:localhost"
)


@pytest.fixture(scope="module")
def site(new_site, tmp_path_factory):
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin") or lacking("nginx")
    folder, port = tmp_path_factory.mktemp("nginx"), free_port()
    site = new_site(FACETRY_URL=f"https://localhost:{port}/photos/", FACETRY_LOGIN_REQUIRED="1").start()
    site.url = site.variables["FACETRY_URL"]

    subprocess.run(SELF_SIGNED.split(), cwd=folder, check=True, capture_output=True)
    server = re.search(r"```nginx\n(.*?)```", (PROJECT / "docs/deploying.md").read_text(), re.DOTALL)[1]
    here = {"listen 443": f"listen 127.0.0.1:{port}", "/etc/ssl/example.org": str(folder), ":8000": f":{site.port}"}
    for theirs, ours in here.items():
        server = server.replace(theirs, ours)
    (folder / "nginx.conf").write_text(AROUND_THE_SERVER % server)
    trust = ssl.create_default_context(cafile=folder / "certificate.pem")
    site.outside = Browser(base_url=f"https://localhost:{port}", verify=trust, timeout=PATIENCE, trust_env=False)

    def answers():
        with suppress(httpx.TransportError):
            return site.outside.get("/photos/healthz").is_success

    with subprocess.Popen([nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            site.ready()
            wait_until(answers)
            yield site
        finally:
            proxy.terminate()


@pytest.fixture
def curator(site):
    site.outside.cookies.clear()
    reply = site.outside.submit("/photos/login/", {"username": "curator", "password": site.password})
    assert reply.headers["Location"] == "/photos/"
    return site.outside


def test_a_stranger_is_sent_to_sign_in_below_the_prefix(site):
    site.outside.cookies.clear()
    assert site.outside.get("/photos/?tag=a").headers["Location"] == "/photos/login/?next=/photos/%3Ftag%3Da"
    assert site.outside.get("/photos/api/browse/").status_code == 403
    assert site.url in site.log.read_text()


def test_plain_http_is_redirected_and_the_prefix_may_be_taken_off(site):
    assert site.visitor.get("/photos/tags/").headers["Location"] == f"{site.url}tags/"
    assert site.visitor.get("/login/", headers={"X-Forwarded-Proto": "https"}).status_code == 200


def test_cookies_need_https_and_keep_to_the_prefix(curator):
    assert {(cookie.secure, cookie.path) for cookie in curator.cookies.jar} == {(True, "/photos/")}
    assert curator.get("/photos/").headers["Strict-Transport-Security"] == "max-age=31536000"


def test_every_link_form_and_picture_stays_below_the_prefix_and_works(site, curator):
    site.run("study_example")
    replies = dict(crawl(curator.get, ["/photos/", "/photos/admin/"]))
    assert len(replies) > 60
    assert [address for address in replies if not address.startswith("/photos/")] == []
    assert {address: reply.status_code for address, reply in replies.items() if reply.status_code >= 400} == {}
    photo = curator.json("/photos/api/browse/")["photos"][0]
    assert curator.get(photo["url"]).is_success and curator.get(photo["thumbnail"]).is_success


def test_the_longest_address_gets_through_and_a_longer_one_is_refused(curator):
    assert curator.get(f"/photos/?tag={'x' * 15_900}").status_code == 200
    assert curator.get(f"/photos/?tag={'x' * 16_100}").status_code == 400


def test_browsing_in_chromium(site, chromium):
    with chromium.new_context(ignore_https_errors=True) as context:
        page, asked = context.new_page(), []
        page.on("response", lambda reply: asked.append((urlsplit(reply.url).path, reply.status)))
        page.goto(site.url)
        page.get_by_label("Name").fill("curator")
        page.get_by_label("Password").fill(site.password)
        page.keyboard.press("Enter")
        page.locator("[data-facet] a[href*='tag=']:visible").first.click()
        page.wait_for_url("**/photos/?tag=*")
        page.locator("a[href*='/photo/']").first.click()
        page.wait_for_function("() => document.querySelector('.stage img')?.naturalWidth > 0")
    assert [each for each in asked if each[1] >= 400 or not each[0].startswith("/photos/")] == []
