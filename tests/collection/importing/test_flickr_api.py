import logging
import threading

import pytest

from collection.errors import Refused
from collection.importing import ImportOptions, import_source
from collection.models import Photo, Source
from collection.sources.flickr import client
from tests.collection.importing.flickr_server import KEY, Flickr, failure, photo
from tests.collection.inputs import counts, stored

POOL = "https://www.flickr.com/groups/towers/pool/"
SEARCH = "https://www.flickr.com/search/?text=pisa"


class Clock:
    def __init__(self):
        self.now = 0.0

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@pytest.fixture
def clock(monkeypatch):
    clock = Clock()
    clock.time = client.time.time
    monkeypatch.setattr(client, "time", clock)
    return clock


@pytest.fixture
def flickr(data_folder, settings, clock, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with Flickr() as server:
        settings.FLICKR_API_URL, settings.FLICKR_API_KEY = f"http://127.0.0.1:{server.server_port}/", KEY
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        server.photos = [photo(number) for number in range(1100)]
        yield server
        server.shutdown()


@pytest.mark.parametrize("address", [POOL, "flickr.com/photos/ana", "https://flickr.com/photos/ana/tags/pisa/"])
def test_every_page_is_imported_once(flickr, address):
    assert counts(import_source(address)) == (1100, 0, 0, 0)


def test_a_photo_has_owner_licence_link_and_the_notice(flickr):
    large = {"url_l": "https://example.org/b.jpg", "width_l": 1024, "height_l": "768"}
    odd = {"title": {"_content": "Wrapped"}, "license": 99, "datetakenunknown": 1, "tags": ""}
    flickr.photos = [photo(0, **large), photo(1, **odd), photo(2, media="video")]
    assert counts(import_source(POOL)) == (2, 0, 0, 1)
    first, second = stored().values()
    assert first[:6] == ("1000", "Photo 0", "Ana", ["pisa", "tag0"], "2010-08-14T18:23:36", large["url_l"])
    assert first[6:10] == ("https://www.flickr.com/photos/12@N00/1000", "CC BY 2.0", 1024, 768)
    assert (second.title, second.license, second.taken) == ("Wrapped", "All rights reserved", "")
    assert second.image == "https://live.staticflickr.com/7/1001_ab12_z.jpg"
    assert "not endorsed or certified by SmugMug" in Source.objects.get().notice


def test_a_search_gets_past_the_cap(flickr):
    flickr.photos = [photo(number) for number in range(4600)]
    assert counts(import_source(SEARCH)) == (4600, 0, 0, 0)


def test_one_seconds_uploads_are_split_by_licence(flickr):
    flickr.photos = [photo(number, dateupload="77", license=str(number % 3)) for number in range(4200)]
    assert import_source(f"{SEARCH}&min_upload_date=76&max_upload_date=77").added == 4200


def test_min_tags_is_the_papers_filter(flickr):
    flickr.photos = [photo(0, tags="a b c"), photo(1, tags="a b")]
    assert counts(import_source(POOL, ImportOptions(min_tags=3))) == (1, 0, 0, 1)


def test_passing_failures_are_waited_out(flickr, clock):
    flickr.troubles = {1: (429, ""), 2: (502, ""), 4: (200, "<html>"), 5: failure(105, "Service unavailable")}
    assert import_source(POOL).added == 1100
    assert clock.now == 30 + 2 + 1 + 2


def test_an_interrupted_import_changes_nothing_and_resumes(flickr, data_folder):
    flickr.troubles = dict.fromkeys(range(4, 4 + client.ATTEMPTS), (500, ""))
    with pytest.raises(Refused, match=r"HTTP 500.*resumes"):
        import_source(POOL)
    assert not Photo.objects.exists()
    asked = len(flickr.calls)
    assert import_source(POOL).added == 1100
    assert [call["page"] for call in flickr.calls[asked:]] == ["3"]
    assert not list((data_folder / "flickr").iterdir())


def test_importing_again_asks_again_and_prunes_what_turned_private(flickr):
    import_source(POOL)
    flickr.photos = [photo(0, tags="retagged"), *flickr.photos[1:-1]]
    report = import_source("http://flickr.com/groups/towers", ImportOptions(prune=True))
    assert (counts(report), report.removed) == ((0, 1, 1098, 0), 1)


def test_a_listing_that_gets_stuck_prunes_nothing(flickr):
    import_source(POOL)
    flickr.depth = 500
    report = import_source(POOL, ImportOptions(prune=True))
    assert (report.removed, list(report.warnings)) == (0, ["Flickr stopped listing early"])


def test_no_hour_holds_more_calls_than_flickr_allows(flickr, clock, tmp_path, settings):
    caller = client.Client(settings.FLICKR_API_URL, KEY, tmp_path / "flickr" / "answers")
    for number in range(2 * client.BURST):
        caller.call("urls.lookupUser", url=f"{number}/photos/ana/")
    caller.forget()
    assert client.BURST + 3600 * client.BURST / clock.now <= 3600


def test_refusals_name_the_cause_and_never_the_key(flickr, settings, caplog):
    caplog.set_level(logging.DEBUG)
    with pytest.raises(Refused, match="Not found"):
        import_source("https://www.flickr.com/groups/unknown/")
    with pytest.raises(Refused, match="these can be imported"):
        import_source("https://www.flickr.com/photos/ana/albums/1")
    settings.FLICKR_API_KEY = "wrong-key"
    with pytest.raises(Refused, match=r"Invalid API Key.*FLICKR_API_KEY") as refusal:
        import_source(POOL)
    assert "wrong-key" not in str(refusal.value) + caplog.text
    settings.FLICKR_API_KEY = ""
    with pytest.raises(Refused, match="your own API key"):
        import_source(POOL)
    assert len(flickr.calls) == 2
