from datetime import datetime

import pytest

from collection.records import Record, photo_ref
from collection.refresh import refresh

RECORDS = [
    Record("1", ["pisa", "leaning tower"], "Pisa", "Ána", datetime(2010, 8, 14), page="https://example.org/1"),
    Record("2", ["rome"], owner="ben", license="CC BY 2.0"),
]


@pytest.fixture
def site(client, publish):
    publish(RECORDS, "browse")
    return client


def test_an_empty_result_offers_ways_out_that_have_photos(site):
    assert 'href="/?tag=pisa"' in site.get("/?tag=pisa&tag=rome").text
    assert 'href="/?q=tower"' in site.get("/?tag=tower").text


def test_an_empty_collection_says_how_to_fill_it(client, data_folder):
    refresh("browse")
    assert "import_photos" in client.get("/").text


def test_a_page_past_the_end_leads_back(site):
    assert "Go to the last page" in site.get("/?page=9").text


def test_the_photo_page_credits_its_photo(site):
    first, second = (site.get(f"/photo/{photo_ref('test', each)}/").text for each in "12")
    assert all(text in first for text in ("Ána", "14 August 2010", 'href="https://example.org/1"', "1 of 2"))
    assert "CC BY 2.0" in second


def test_a_photo_outside_the_results_has_no_neighbours(site):
    assert 'rel="next"' not in site.get(f"/photo/{photo_ref('test', '1')}/?tag=rome").text


def test_owners_are_found_without_accents(site):
    page = site.get("/owners/?find=ana").text
    assert 'href="/?owner=%C3%81na"' in page
    assert "owner=ben" not in page


def test_a_part_is_a_fragment_only_for_htmx_and_says_so_to_caches(site):
    fragment, restored = (
        site.get("/tags/", headers={"HX-Request": "true", **more})
        for more in ({}, {"HX-History-Restore-Request": "true"})
    )
    assert ["<html" in reply.text for reply in (fragment, restored)] == [False, True]
    assert "HX-Request" in fragment["Vary"]


@pytest.mark.parametrize(
    ("address", "status", "words"),
    [("/photo/5/", 404, "Nothing here"), ("/choices/3/", 404, "Nothing here"), ("/?page=x", 400, "not a page number")],
)
def test_errors_explain_themselves(site, address, status, words):
    reply = site.get(address)
    assert (reply.status_code, words in reply.text) == (status, True)


def test_a_page_makes_one_query_however_much_it_shows(client, sample, django_assert_num_queries):
    client.get("/")
    with django_assert_num_queries(1):
        client.get("/?tag=summer")
