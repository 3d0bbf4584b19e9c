"""What must hold for every address of the site, the admin and the studies, whichever app adds it."""

import csv
import io
import os
import re
from collections import defaultdict
from contextlib import suppress
from types import SimpleNamespace
from urllib.parse import parse_qsl, quote, urljoin, urlsplit

import pytest
from defusedxml import ElementTree
from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client
from django.urls import Resolver404, get_resolver, resolve
from django.utils.regex_helper import normalize
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from studies.models import Study
from studies.pilot.visitor import Page
from studies.taking.tickets import rehearsal_link
from tests.operations.crawling import ADDRESSES, Markup, crawl, is_html
from tests.operations.furnishing import MARK, furnish, hostile

AWKWARD = [
    *("", " ", "0", "1", "2", "-1", "1.5", "1e999", "nan", "inf", "²", "٣", "9" * 19, "9" * 30, "9" * 5000),
    *("\0", "\r\n", "\u202e", "%", "*", "../../secret-key", "0000-00-00", "9999-12-31", "paper", "winter", hostile("")),
]
VALUES = st.one_of(
    st.sampled_from(AWKWARD).map(quote),
    st.sampled_from(["%ff", "%ed%a0%80", "%zz", "%"]),
    st.text(max_size=12).map(quote),
)
COMMON_NAMES = {"q", "tag", "or", "not", "from", "to", "page", "p", "o", "format", "next", "id"}
# For a longer hunt: FACETRY_TEST_EXAMPLES=200
EXAMPLES_A_ROUTE = int(os.environ.get("FACETRY_TEST_EXAMPLES", "15"))
OPEN_ON_A_PRIVATE_SITE = re.compile(r"/(healthz|login/|admin/login/|study/.*)")


def routes(patterns=None, prefix="/"):
    """Yield each route as a format for its path, with the names of its blanks and its view."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        [(path, _), *_] = normalize(pattern.pattern.regex.pattern)
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, prefix + path)
        else:
            yield prefix + path, re.findall(r"%\((\w+)\)s", prefix + path), pattern.callback


def fetch(client, address, method="GET", body="", **headers):
    reply = client.generic(method, address, body, "application/x-www-form-urlencoded", headers=headers)
    known = {name: getattr(reply, name) for name in ("status_code", "headers", "exc_info")}
    return SimpleNamespace(content=reply.getvalue(), **known)


@pytest.fixture
def people(data_folder):
    """A visitor, a curator with every permission, and a participant in the middle of a task."""
    furnish(data_folder)
    visitor, curator, participant = (Client(raise_request_exception=False) for _ in range(3))
    curator.force_login(User.objects.create_superuser("curator"))
    reply = participant.get(rehearsal_link(Study.objects.get(), "preview"))
    while form := (page := Page("", reply.text)).form("study-step"):
        answers = {each["name"]: each["value"] for each in page.having("type", "radio")}
        reply = participant.post(form[0], form[1] | answers, follow=True)
    assert page.having("id", "study-bar")
    return {"visitor": visitor, "curator": curator, "participant": participant}


def everything_linked(people, **options):
    starts = {"curator": ["/", "/admin/", "/api/browse/", "/api/directory/"], "participant": ["/", "/study/example/"]}
    for who, addresses in starts.items():
        yield from crawl(lambda address, who=who: fetch(people[who], address), addresses, **options)


def faults_of_page(reply):
    page = Markup(reply.content.decode())
    for tag, attributes in page.elements:
        if MARK in (tag, *attributes):
            yield f"an imported text became markup, in <{tag}>"
        is_inline_script = tag == "script" and "src" not in attributes and "json" not in attributes.get("type", "")
        if is_inline_script or tag == "style" or any(name.startswith("on") for name in attributes):
            yield f"<{tag}> holds code that the policy forbids"
    for link in page.values(ADDRESSES):
        if not re.match(r"https?://|data:image/|/(?!/)|[?#.]|[\w-]*(/|$)", link):
            yield f"{link} is a link"
    if "script-src 'self';" not in reply.headers["Content-Security-Policy"]:
        yield "the policy is missing"


def faults_of(reply):
    kind = reply.headers.get("Content-Type", "")
    if reply.status_code >= 500:
        yield repr(reply.exc_info)
    elif is_html(reply) and reply.content:
        yield from faults_of_page(reply)
    elif "xml" in kind and any(
        MARK in (each.tag, *each.attrib) for each in ElementTree.fromstring(reply.content).iter()
    ):
        yield "an imported text became markup"
    elif "csv" in kind and any(
        cell[:1] == "=" for row in csv.reader(io.StringIO(reply.content.decode())) for cell in row
    ):
        yield "a cell is a formula"


def test_imported_texts_stay_text_in_every_page_plot_and_file(people):
    replies = list(everything_linked(people, of_each_shape=3))
    assert [(address, fault) for address, reply in replies for fault in faults_of(reply)] == []
    showing = [reply.headers["Content-Type"] for _, reply in replies if MARK.encode() in reply.content]
    assert len(showing) > 50 and all(kind in str(showing) for kind in ("html", "json", "csv", "xml"))


def known_requests(people):
    """Return the requests that the site's links and forms make of each view: these get past its first checks."""
    known = defaultdict(list)
    for address, reply in everything_linked(people):
        forms = Markup(reply.content.decode()).forms() if is_html(reply) else []
        for method, target, fields in [("GET", address, parse_qsl(urlsplit(address).query)), *forms]:
            with suppress(Resolver404):
                match = resolve(urlsplit(urljoin(address, target)).path)
                quoted = [(name, quote(value)) for name, value in fields]
                known[match.func].append((method, match.kwargs, quoted))
    return known


def check_route(people, path, blanks, known):
    names = sorted({name for *_, fields in known for name, _ in fields} | COMMON_NAMES)

    @settings(max_examples=EXAMPLES_A_ROUTE, database=None, phases=[Phase.generate])
    @given(
        who=st.sampled_from(["curator"] if path.startswith("/admin/") else ["participant", "visitor"]),
        request=st.sampled_from(known or [(method, {}, []) for method in ("GET", "POST")]),
        other_method=st.sampled_from([None] * 6 + ["GET", "POST", "HEAD", "PUT"]),
        other_blanks=st.dictionaries(st.sampled_from([*blanks, "", " "]), VALUES, max_size=1),
        other_fields=st.dictionaries(st.sampled_from(names), VALUES, min_size=1, max_size=3),
        headers=st.sampled_from([{}, {"HX-Request": "true"}]),
    )
    def check(who, request, other_method, other_blanks, other_fields, headers):
        method, given_blanks, fields = request
        address = path % (dict.fromkeys(blanks, "1") | given_blanks | other_blanks)
        pairs = [*(pair for pair in fields if pair[0] not in other_fields), *other_fields.items()]
        encoded, method = "&".join(map("=".join, pairs)), other_method or method
        client = Client(raise_request_exception=False)
        client.cookies.update(people[who].cookies)
        with transaction.atomic():
            if method == "POST":
                reply = fetch(client, address, method, encoded, **headers)
            else:
                reply = fetch(client, f"{address}?{encoded}", method, **headers)
            transaction.set_rollback(True)
        assert reply.status_code < 500, f"{who}: {method} {address[:200]} {encoded[-300:]}: {reply.exc_info}"

    check()


def test_no_address_gives_a_server_error(people, subtests):
    known = known_requests(people)
    for path, blanks, view in routes():
        with subtests.test(path):
            check_route(people, path, blanks, known[view])


def filled_routes():
    return [path % dict.fromkeys(blanks, "1") for path, blanks, _ in routes()]


def test_a_private_site_answers_strangers_on_no_route_but_its_few_open_ones(client, data_folder, settings):
    settings.FACETRY_LOGIN_REQUIRED = True
    for address in filled_routes():
        for reply in (client.get(address), client.post(address)):
            is_closed = reply.status_code in (403, 404) or "login/?next=" in reply.get("Location", "")
            assert is_closed or OPEN_ON_A_PRIVATE_SITE.fullmatch(address), address


def test_the_admin_with_its_solver_is_closed_to_all_but_staff_and_participants_pass_only_the_sign_in(people, settings):
    settings.FACETRY_LOGIN_REQUIRED = True
    people["visitor"].force_login(User.objects.create_user("reader"))
    closed = [address for address in filled_routes() if re.match("/admin/(?!login/|logout/)", address)]
    for client in (people["visitor"], people["participant"]):
        assert client.get("/").status_code == 200
        for address in closed:
            for reply in (client.get(address), client.post(address)):
                assert reply.status_code == 404 or "/login/?next=" in reply.get("Location", ""), address


def test_an_address_chooses_a_method_but_none_of_its_parameters(client, sample):
    costly = "overlap=1&min_appearance=0&facets=50&solver=highs&branching=200&related=200&facets.overlap=1"
    for page in ("/api/browse/?method=paper", "/api/directory/?method=paper"):
        assert fetch(client, f"{page}&{costly}").content == fetch(client, page).content
