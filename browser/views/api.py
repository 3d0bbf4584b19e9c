"""The JSON API: what the pages show, in the same order. docs/browsing.md describes it."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

import orjson
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from browser.place import place_of
from browser.results import Results, completions, list_tags
from browser.server.warmth import warming
from browser.views.access import needs
from browser.views.parts import LIST_SIZE, list_search
from collection.browsing import options_of, query_of
from collection.edition import current_edition, stale_lanes
from collection.grid import page_count, photo_addresses, photos_on
from collection.index.photos import PhotoDetails
from collection.index.view import Index
from collection.pictures import thumbnail_address
from facets.results import Facet, Value


def json_response(data: object, status: int = 200) -> HttpResponse:
    return HttpResponse(orjson.dumps(data), content_type="application/json", status=status)


@login_not_required
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    ready = not (warming.is_set() or stale_lanes())
    return HttpResponse(f'{{"ready": {str(ready).lower()}}}', content_type="application/json")


@needs("browse")
def browse(request: HttpRequest) -> HttpResponse:
    results = Results.of(request)
    query, subset = results.query, results.subset
    facets, cloud = results.facets(), results.cloud()
    results.announce(request, facets, cloud)
    data = {
        "count": subset.count,
        "page": query.page,
        "pages": page_count(subset.count),
        "photos": _photos(results.index, photos_on(subset, query.sort, query.page)),
        "facets": [_facet(results, facet) for facet in facets],
    }
    return json_response(data | {"cloud": [asdict(tag) for tag in cloud]} if cloud else data)


@needs("facets")
def tags(request: HttpRequest) -> HttpResponse:
    results = Results.of(request)
    query = results.query
    found, total = list_tags(results.subset, list_search(request), (query.page - 1) * LIST_SIZE, LIST_SIZE)
    values = [{"tag": tag.name, "count": tag.count, "query": query.narrowed_address([tag.name])} for tag in found]
    return json_response({"count": total, "tags": values})


@needs("search")
def complete(request: HttpRequest) -> HttpResponse:
    found = completions(current_edition().index, options_of(request).allowed(query_of(request)))
    return json_response({"tags": [{"tag": tag.name, "count": tag.count} for tag in found]})


@require_safe
def photo(request: HttpRequest, ref: int) -> HttpResponse:
    place = place_of(request, ref)
    address_of = photo_addresses("api-photo", str(place.query.changed()))
    neighbours = {
        "previous": place.previous and address_of(place.previous),
        "next": place.next and address_of(place.next),
    }
    return json_response(_photos(place.index, [place.photo])[0] | neighbours)


def _photos(index: Index, photos: Iterable[PhotoDetails]) -> list[dict[str, Any]]:
    address_of, names = photo_addresses(), index.tag_names
    return [
        {
            "id": photo.id,
            "title": photo.title,
            "tags": [names[tag] for tag in index.tags_of(photo.number)],
            "owner": photo.owner,
            "taken": photo.taken or None,
            "license": photo.license,
            "source": photo.source.name,
            "url": address_of(photo),
            "thumbnail": thumbnail_address(photo) or None,
        }
        for photo in photos
    ]


def _facet(results: Results, facet: Facet) -> dict[str, Any]:
    return {
        "title": facet.title,
        "values": [_value(results, value) for value in facet.values],
        "overlapping": [_value(results, value) for value in facet.overlapping],
        "covered": facet.covered,
        "proven": facet.proven,
    }


def _value(results: Results, value: Value) -> dict[str, Any]:
    names = [results.index.tag_names[tag] for tag in value.tags]
    query = results.query.narrowed_address(names)
    return {"tag": names[0], "variants": names[1:], "count": value.count, "query": query}
