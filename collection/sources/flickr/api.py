"""A group's pool, a user's photos or a search, through Flickr's API."""

import hashlib
import re
from collections.abc import Iterator
from itertools import count
from typing import Any

from django.conf import settings

from collection.errors import Refused
from collection.records import Record
from collection.sources.dates import date_or_none
from collection.sources.flickr.addresses import SITE, Address, parse_address
from collection.sources.flickr.client import Client
from collection.sources.reading import Kind, Reading, Scan

NOTICE = "This product uses the Flickr API but is not endorsed or certified by SmugMug, Inc."
EXTRAS = "tags,owner_name,date_taken,license,media,url_l,url_c,url_z,url_m"
PER_PAGE = 500
SLICE = 3000  # a search yields 4,000 results at most, and its stated total is only near the truth
LAST_UPLOAD = 2**31 - 1  # a fixed end, so that a resumed import asks the same questions
LICENCES = (
    "All rights reserved",
    *(f"CC {terms} 2.0" for terms in ("BY-NC-SA", "BY-NC", "BY-NC-ND", "BY", "BY-SA", "BY-ND")),
    *("No known copyright restrictions", "United States government work", "CC0 1.0", "Public Domain Mark 1.0"),
    *(f"CC {terms} 4.0" for terms in ("BY", "BY-SA", "BY-ND", "BY-NC", "BY-NC-SA", "BY-NC-ND")),
)

Arguments = dict[str, str | int]


def read_flickr(location: str) -> Reading:
    address = parse_address(location)
    if not settings.FLICKR_API_KEY:
        raise Refused("Importing from Flickr needs your own API key in the environment variable FLICKR_API_KEY.")
    place = str(address)
    answers = settings.FACETRY_DATA / "flickr" / hashlib.blake2b(place.encode(), digest_size=8).hexdigest()
    client = Client(settings.FLICKR_API_URL, settings.FLICKR_API_KEY, answers)
    how = ["Read through Flickr's API" + (", resuming an earlier attempt." if answers.exists() else ".")]

    def records(scan: Scan) -> Iterator[Record]:
        for photo in _Listing(client, scan).of(address):
            if photo.get("media") == "video":
                scan.skipped.add("a video", _text(photo.get("id")))
            else:
                yield _record(photo)

    return Reading(
        address.name, Kind.FLICKR, records, place, place, notice=NOTICE, how=how, forgiving=True, finish=client.forget
    )


class _Listing:
    def __init__(self, client: Client, scan: Scan) -> None:
        self.client, self.scan = client, scan
        self.seen: set[str] = set()
        self.total = 0

    def of(self, address: Address) -> Iterator[dict[str, Any]]:
        if address.group:
            return self._pages("groups.pools.getPhotos", {"group_id": self._id("group", address.group)})
        user: Arguments = {"user_id": self._id("user", address.user)} if address.user else {}
        if not address.search:
            return self._pages("people.getPublicPhotos", user)
        first, last = address.search.get("min_upload_date", 1), address.search.get("max_upload_date", LAST_UPLOAD)
        return self._search({**address.search, **user, "media": "photos"}, int(first), int(last))

    def _id(self, kind: str, name: str) -> str:
        if re.fullmatch(r"\d+@N\d+", name):
            return name
        page = f"{SITE}/{'groups' if kind == 'group' else 'photos'}/{name}/"
        return _text(self.client.call(f"urls.lookup{kind.title()}", url=page).get(kind, {}).get("id"))

    def _search(self, search: Arguments, first: int, last: int) -> Iterator[dict[str, Any]]:
        """Halve the range of upload times until each part is under the cap, and split one second by licence."""
        search = search | {"min_upload_date": first, "max_upload_date": last}
        licences = str(search.get("license") or ",".join(map(str, range(len(LICENCES))))).split(",")
        if _number(self._page("photos.search", search, 1).get("total")) <= SLICE or (
            first >= last and not licences[1:]
        ):
            yield from self._pages("photos.search", search)
        elif first < last:
            middle = (first + last) // 2
            yield from self._search(search, middle + 1, last)
            yield from self._search(search, first, middle)
        else:
            for licence in licences:
                yield from self._pages("photos.search", search | {"license": licence})

    def _page(self, method: str, arguments: Arguments, page: int) -> dict[str, Any]:
        photos = self.client.call(method, **arguments, extras=EXTRAS, per_page=PER_PAGE, page=page).get("photos")
        if not isinstance(photos, dict):
            self.client.forget()
            raise Refused(f"Flickr answered {method} without photos.")
        self.total = self.total or _number(photos.get("total"))
        self.scan.progress("Asking Flickr", len(self.seen), max(self.total, len(self.seen)))
        return photos

    def _pages(self, method: str, arguments: Arguments) -> Iterator[dict[str, Any]]:
        listed: set[str] = set()
        promised = 0
        for page in count(1):
            answer = self._page(method, arguments, page)
            promised = promised or _number(answer.get("total"))
            photos = {_text(photo.get("id")): photo for photo in answer.get("photo") or ()}
            # Past its depth Flickr repeats earlier pages, without an error.
            stuck = photos.keys() <= listed
            listed.update(photos)
            yield from (photo for photo_id, photo in photos.items() if photo_id not in self.seen)
            self.seen.update(photos)
            if stuck or page >= _number(answer.get("pages")):
                break
        if stuck and len(listed) < promised and (photos or len(listed) < 0.9 * promised):
            self.scan.incomplete = True
            self.scan.warnings.add("Flickr stopped listing early", f"at {len(listed):,} of {promised:,} photos")


def _record(photo: dict[str, Any]) -> Record:
    def text(name: str) -> str:
        return _text(photo.get(name))

    size = next((size for size in "lczm" if photo.get(f"url_{size}")), "")
    usual = f"https://live.staticflickr.com/{text('server')}/{text('id')}_{text('secret')}_z.jpg"
    licence = _number(photo.get("license"))
    return Record(
        text("id"),
        text("tags").split(),
        title=text("title"),
        owner=text("ownername") or text("owner"),
        taken=None if text("datetakenunknown") == "1" else date_or_none(text("datetaken")),
        image=text(f"url_{size}") or usual,
        page=f"{SITE}/photos/{text('owner')}/{text('id')}",
        license=LICENCES[licence if licence < len(LICENCES) else 0],
        width=_number(photo.get(f"width_{size}")),
        height=_number(photo.get(f"height_{size}")),
    )


def _text(value: Any) -> str:
    """One field may come as text, as a number, or wrapped in an object."""
    value = value.get("_content") if isinstance(value, dict) else value
    return "" if value is None else str(value)


def _number(value: Any) -> int:
    return int(text) if (text := _text(value)).isdecimal() else 0
