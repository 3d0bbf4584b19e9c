"""Parts of the browse page that load when asked for. Without JavaScript each is a page of its own."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_vary_headers

from browser.filters import Link, choices_at
from browser.panel import row_of
from browser.results import Results, completions, list_owners, list_tags
from browser.views.access import needs
from collection.browsing import options_of, query_of
from collection.edition import current_edition
from collection.query import Query

LIST_SIZE = 50


def list_search(request: HttpRequest) -> str:
    """Return what was typed into a list's own search box, within the limits of any search."""
    return Query(text=request.GET.get("find", "")).checked().text


@needs("facets")
def tags(request: HttpRequest) -> HttpResponse:
    results = Results.of(request)
    query, subset = results.query, results.subset
    found, total = list_tags(subset, list_search(request), (query.page - 1) * LIST_SIZE, LIST_SIZE)
    rows = [row_of(query, subset.count, [tag.name], tag.count) for tag in found]
    return _list(request, query, "tags", {"rows": rows}, total)


@needs("facets")
def owners(request: HttpRequest) -> HttpResponse:
    query = query_of(request)
    subset = current_edition().index.select(query.changed(owner=""))
    found, total = list_owners(subset, list_search(request), (query.page - 1) * LIST_SIZE, LIST_SIZE)
    links = [Link(owner.name, owner.count, str(query.changed(owner=owner.name))) for owner in found]
    return _list(request, query, "owners", {"links": links}, total)


@needs("facets")
def choices(request: HttpRequest, position: int) -> HttpResponse:
    results = Results.of(request)
    if position >= len(results.query.clauses):
        raise Http404
    context = {"choices": choices_at(results, position), "query": results.query, "position": position}
    return _part(request, "browser/choices.html", "Switch or add", context)


@needs("search")
def complete(request: HttpRequest) -> HttpResponse:
    options = options_of(request)
    query = options.allowed(query_of(request))
    rest = query.changed(text="")
    index = current_edition().index
    links = []
    for tag in completions(index, query):
        if options.tag_links:
            links.append(Link(tag.name, tag.count, rest.narrowed_address([tag.name])))
        else:
            search = rest.changed(text=tag.name)
            links.append(Link(tag.name, index.select(search).count, str(search)))
    return _part(request, "browser/completions.html", "Tags", {"links": links, "query": query})


def _list(request: HttpRequest, query: Query, name: str, items: dict[str, Any], total: int) -> HttpResponse:
    more = max(0, total - query.page * LIST_SIZE)
    context = {
        "list": name,
        "query": query.changed(),
        "fields": list(query.pairs()),
        "find": list_search(request),
        "total": total,
        "more": more,
        "next": query.changed(page=query.page + 1),
    }
    return _part(request, "browser/list.html", f"All {name}", context | items)


def _part(request: HttpRequest, template: str, title: str, context: dict[str, Any]) -> HttpResponse:
    htmx = request.htmx  # type: ignore[attr-defined]
    if htmx and not (htmx.boosted or htmx.history_restore_request):
        response = render(request, template, context)
    else:
        response = render(request, "browser/part_page.html", context | {"part": template, "title": title})
    patch_vary_headers(response, ["HX-Request", "HX-Boosted", "HX-History-Restore-Request"])
    return response
