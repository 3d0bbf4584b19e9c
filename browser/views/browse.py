"""The browse page."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from browser.filters import browse_address, chips_of, ways_out
from browser.panel import cloud_of, sections_of
from browser.results import Results
from collection.browsing import options_of
from collection.grid import build_grid
from collection.query import SORTS
from facets.panel import meanings_notice


@require_safe
def browse(request: HttpRequest) -> HttpResponse:
    if not options_of(request).browse:
        return redirect("directory")
    results = Results.of(request)
    index, query, subset = results.index, results.query, results.subset
    facets, cloud = results.facets(), results.cloud()
    results.announce(request, facets, cloud)
    filters = query.changed()
    chips = list(chips_of(results))
    is_paper = results.facet_settings.get("method") == "paper"
    context = {
        "query": filters,
        "heading": ", ".join(f"{chip.prefix} {chip.label}".strip() for chip in chips),
        "count": subset.count,
        "chips": chips,
        "sections": sections_of(results, facets),
        "cloud": cloud_of(results, cloud),
        "grid": build_grid(
            subset, query.sort, query.page, lambda n: browse_address(query.changed(page=n)), str(filters)
        ),
        "ways_out": [] if subset.count else ways_out(results),
        "sort": SORTS[query.sort or "newest"],
        "sorts": [(label, query.changed(sort=sort.removeprefix("newest"))) for sort, label in SORTS.items()],
        "search_query": query.changed(text=""),
        "undated": query.changed(since="", until=""),
        "has_dates": index.facts.has_dates,
        "has_owners": index.has_owners,
        "is_paper": is_paper,
        "other_method": query.changed(method="default" if is_paper else "paper"),
        "notice": "" if is_paper else meanings_notice(results.edition),
        "in_directory": _directory_query(results),
        "sources": index.facts.sources,
    }
    return render(request, "browser/browse.html", context)


def _directory_query(results: Results) -> str:
    """Return the query string of the place in the directory that the last choice, or the search, leads to."""
    query = results.query
    if query.text:
        return urlencode({"q": query.text})
    tags = results.index.find_tags(query.clauses[-1]) if query.clauses else []
    return urlencode({"tag": results.index.tag_names[tags[0]]}) if tags else ""
