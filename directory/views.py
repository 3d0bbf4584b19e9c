"""The directory's page, its search, and the whole tree for programs."""

from dataclasses import replace
from functools import partial

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from collection.browsing import Shown, options_of, query_of
from collection.edition import NotReadyError, current_edition
from collection.errors import Refused
from collection.grid import build_grid
from collection.query import Query
from collection.signals import page_shown
from collection.spreadsheets import attachment
from directory.exports import FORMATS
from directory.page import Pages
from directory.published import LANE, default_options, directory_of
from directory.tree import NONE, ROOT
from facets.options import Method


def _open(request: HttpRequest) -> tuple[Pages, Query, Method]:
    if not (browsing := options_of(request)).directory:
        raise PermissionDenied
    query, edition = query_of(request), current_edition(LANE)
    if browsing.directory_method:
        query = replace(query, method="")
    options = default_options().overridden(browsing.settings_for("directory", edition.rules))
    options = options.overridden({"method": browsing.directory_method or query.method})
    pages = Pages(directory_of(edition, options), edition.index, reverse("directory"), query.method)
    return pages, query, options.method


def _tag_node(pages: Pages, query: Query) -> int:
    if not query.clauses:
        return ROOT
    tag = pages.index.find_tag(name := query.clauses[0][0])
    if tag is not None and (node := pages.directory.tree.node_of.item(tag)) != NONE:
        return node
    # The tag is new, or no longer hidden, and the next directory will have it.
    raise Http404 if current_edition().index.find_tag(name) is None else NotReadyError


@require_safe
def category(request: HttpRequest) -> HttpResponse:
    pages, query, method = _open(request)
    if query.text and options_of(request).search:
        return _search(request, pages, query.text)
    directory, index, address = pages.directory, pages.index, request.GET.get("group")
    node = directory.find_group(address) if address else _tag_node(pages, query)
    if node is None:
        return redirect(pages.address(_tag_node(pages, query)))

    subset, label = directory.photos(node, index), directory.label(node, index)
    browsing_query, is_whole = pages.browsing_query(node)
    within = str(browsing_query) if is_whole else ""
    grid = build_grid(subset, "", query.page, partial(pages.address, node), within)
    cards, related = list(pages.cards(node)), list(pages.related(node))
    groups = [("Subcategories", [card.link.label for card in cards]), ("Related", [link.label for link in related])]
    shown = Shown("directory", subset.count, [tile.photo.ref for tile in grid.tiles], groups, label)
    page_shown.send(Pages, request=request, shown=shown)
    context = {
        "label": label,
        "is_root": node == ROOT,
        "crumbs": pages.crumbs(node),
        "count": subset.count,
        "cards": cards,
        "related": related,
        "grid": grid,
        "browsing_query": browsing_query,
        "is_whole": is_whole,
        "is_group": directory.tree.tags[node] == NONE,
        "method": pages.method,
        "is_paper": method is Method.PAPER,
        "formats": FORMATS,
        "sources": index.facts.sources,
    }
    return render(request, "directory/category.html", context)


def _search(request: HttpRequest, pages: Pages, text: str) -> HttpResponse:
    found, total = pages.find(text)
    shown = Shown("directory", 0, [], [("Found", [each.link.label for each in found])])
    page_shown.send(Pages, request=request, shown=shown)
    context = {"text": text, "found": found, "total": total, "method": pages.method, "top": pages.address(ROOT)}
    return render(request, "directory/found.html", context)


@require_safe
def whole_tree(request: HttpRequest) -> StreamingHttpResponse:
    pages = _open(request)[0]
    name = request.GET.get("format")
    if name and not options_of(request).downloads:
        raise PermissionDenied
    if not (chosen := FORMATS.get(name or "json")):
        raise Refused(f"The directory comes in these formats: {', '.join(FORMATS)}.")
    top = [pages.directory.label(child, pages.index) for child in pages.directory.tree.children[ROOT].tolist()]
    shown = Shown("directory", pages.index.everything.count, [], [("Subcategories", top)])
    page_shown.send(Pages, request=request, shown=shown)
    home = request.build_absolute_uri(f"{pages.home}?method={pages.method}" if pages.method else pages.home)
    pieces = chosen.write(pages.directory, pages.index, home)
    if name:
        return attachment(f"directory{chosen.suffix}", chosen.content_type, pieces)
    return StreamingHttpResponse(pieces, content_type=chosen.content_type)
