"""The page of one photo."""

from datetime import datetime

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from browser.filters import Link
from browser.place import place_of
from collection.grid import photo_addresses
from collection.pictures import picture_address
from collection.query import Query
from collection.records import is_address


@require_safe
def photo(request: HttpRequest, ref: int) -> HttpResponse:
    place = place_of(request, ref)
    index, shown, fresh = place.index, place.photo, Query(method=place.query.method)
    address_of = photo_addresses(within=str(place.query.changed()))
    names = {tag: index.tag_names[tag] for tag in index.tags_of(shown.number)}
    context = {
        "place": place,
        "photo": shown,
        "picture": picture_address(shown),
        "previous": place.previous and address_of(place.previous),
        "next": place.next and address_of(place.next),
        "tags": [Link(name, int(index.tag_counts[tag]), fresh.narrowed_address([name])) for tag, name in names.items()],
        "by_owner": fresh.changed(owner=shown.owner),
        "taken": shown.taken and datetime.fromisoformat(shown.taken).date(),
        "same_day": fresh.changed(since=shown.taken[:10], until=shown.taken[:10]),
        "source_link": shown.page if is_address(shown.page) else "",
        "sources": [shown.source],
    }
    return render(request, "browser/photo.html", context)
