"""What an address selects. The page and the JSON both start here."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from django.http import HttpRequest
from numpy.typing import NDArray

from collection.browsing import EVERYTHING, BrowsingOptions, Shown, options_of, query_of
from collection.edition import Edition, current_edition
from collection.grid import PAGE_SIZE
from collection.index.arrays import Numbers
from collection.index.selection import matching_tags
from collection.index.subset import Subset
from collection.index.view import Index
from collection.query import Query
from collection.signals import page_shown
from collection.text import fold
from facets.panel import mine_facets
from facets.results import Facet

CLOUD_SIZE = 50
COMPLETIONS = 8
COMPLETION_CANDIDATES = 64


@dataclass(frozen=True)
class Counted:
    """A tag or an owner, and its photos in a subset."""

    name: str
    count: int


@dataclass(frozen=True)
class Results:
    edition: Edition
    options: BrowsingOptions
    query: Query
    subset: Subset

    @classmethod
    def of(cls, request: HttpRequest) -> "Results":
        options = options_of(request)
        query = options.allowed(query_of(request))
        edition = current_edition()
        return cls(edition, options, query, edition.index.select(query))

    @property
    def index(self) -> Index:
        return self.edition.index

    @property
    def facet_settings(self) -> dict[str, str]:
        settings = self.options.settings_for("facets", self.edition.rules)
        method = self.options.facet_method or self.query.method
        return settings | {"method": method} if method else settings

    def facets(self) -> tuple[Facet, ...]:
        if not (self.options.facets and self.subset.count):
            return ()
        filters, settings = self.query.changed(sort=""), self.facet_settings
        key = ("facets", filters, frozenset(settings.items()))
        return self.edition.remembered(key, lambda: mine_facets(self.edition, filters, self.subset, settings))

    def cloud(self) -> list[Counted]:
        """Return the most used tags that narrow the results, in alphabetical order."""
        if not self.options.cloud:
            return []
        counts = self.subset.tag_counts()
        tags = most_counted(counts, np.flatnonzero((counts > 0) & (counts < self.subset.count)), CLOUD_SIZE)
        return sorted(
            (Counted(self.index.tag_names[tag], int(counts[tag])) for tag in tags), key=lambda t: fold(t.name)
        )

    def announce(self, request: HttpRequest, facets: tuple[Facet, ...], cloud: list[Counted]) -> None:
        """Tell the listeners what is on screen. Ordinary visitors are nobody's business."""
        if self.options is EVERYTHING:
            return
        names = self.index.tag_names
        groups = [(each.title, [names[value.tags[0]] for value in each.values + each.overlapping]) for each in facets]
        groups += [("Cloud", [tag.name for tag in cloud])] if cloud else []
        photos = self.subset.page(self.query.sort, (self.query.page - 1) * PAGE_SIZE, PAGE_SIZE)
        shown = Shown("browse", self.subset.count, self.index.facts.refs[photos].tolist(), groups)
        page_shown.send(Results, request=request, shown=shown)


def most_counted(counts: Numbers, candidates: NDArray[np.integer[Any]], limit: int) -> list[int]:
    """Return the candidates with the highest counts, in falling order; of equals, the lower number first."""
    keys = candidates - (counts[candidates].astype(np.int64) << 32)
    if len(keys) > limit:
        keys = np.partition(keys, limit)[:limit]
    best: list[int] = (np.sort(keys) & 0xFFFFFFFF).tolist()
    return best


def list_tags(subset: Subset, search: str, offset: int, size: int) -> tuple[list[Counted], int]:
    """Return a stretch of the subset's tags that a search finds, the most used first, and how many it finds."""
    counts, found = subset.tag_counts(), matching_tags(subset.index, search)
    found = found[counts[found] > 0]
    tags = most_counted(counts, found, offset + size)[offset:]
    return [Counted(subset.index.tag_names[tag], int(counts[tag])) for tag in tags], len(found)


def list_owners(subset: Subset, search: str, offset: int, size: int) -> tuple[list[Counted], int]:
    """Return a stretch of the subset's owners whose names hold the search, and how many there are."""
    index = subset.index
    counts = np.bincount(index.owners[subset.photos()] + 1, minlength=len(index.owner_names) + 1)[1:].astype(np.int32)
    found = index.facts.user_search.containing(fold(search))
    found = found[counts[found] > 0]
    owners = most_counted(counts, found, offset + size)[offset:]
    return [Counted(index.owner_names[owner], int(counts[owner])) for owner in owners], len(found)


def completions(index: Index, query: Query) -> list[Counted]:
    """Return tags for the query's unfinished search, counted under its other filters."""
    if not query.text:
        return []
    subset, typed = index.select(query.changed(text="")), fold(query.text)
    found = list_tags(subset, query.text, 0, COMPLETION_CANDIDATES)[0]
    if (exact := index.find_tag(query.text)) is not None:
        found.append(Counted(index.tag_names[exact], int(subset.count_any([[exact]])[0])))
    chosen = {index.tag_names[tag] for clause in query.clauses for tag in index.find_tags(clause)}
    useful = [tag for tag in dict.fromkeys(found) if tag.count and tag.name not in chosen]
    return sorted(useful, key=lambda tag: (fold(tag.name) != typed, not fold(tag.name).startswith(typed)))[:COMPLETIONS]
