"""A query's filters as chips, and the other choices that a chip opens."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.urls import reverse

from browser.results import Results
from collection.index.view import Index
from collection.query import Query
from collection.text import tag_key
from facets.meaning.model import PART, Meanings
from facets.panel import alternatives

MAX_WAYS_OUT = 8


@dataclass(frozen=True)
class Chip:
    label: str
    without: Query
    prefix: str = ""  # what kind of filter it is, unless it is a clause
    position: int | None = None  # of its clause


@dataclass(frozen=True)
class Link:
    label: str
    count: int
    query: str


@dataclass(frozen=True)
class Choice:
    switch: Link
    add: Link


@dataclass(frozen=True)
class Choices:
    title: str
    chosen: list[Link]  # each leads to the clause without that tag, if there is another
    others: list[Choice]
    fields_before: list[tuple[str, str]]  # of a form in which a typed `or` joins the clause
    fields_after: list[tuple[str, str]]


def browse_address(query: Query | str) -> str:
    return f"{reverse('browse')}?{query}".removesuffix("?")


def shown_names(index: Index, texts: Iterable[str]) -> list[str]:
    """Return what the collection calls these tags, which for an old link to a merged tag is the new name."""
    return list(
        dict.fromkeys(text if (tag := index.find_tag(text)) is None else index.tag_names[tag] for text in texts)
    )


def chips_of(results: Results) -> Iterator[Chip]:
    index, query = results.index, results.query
    for position, clause in enumerate(query.clauses):
        yield Chip(" or ".join(shown_names(index, clause)), query.with_clause_at(position, ()), position=position)
    # One click excludes a value with all its variants, so one click undoes that.
    head_of = results.edition.part(PART, Meanings).head_of
    by_meaning: dict[object, list[str]] = defaultdict(list)
    for text in query.excluded:
        by_meaning[text if (tag := index.find_tag(text)) is None else head_of[tag]].append(text)
    for texts in by_meaning.values():
        rest = tuple(other for other in query.excluded if other not in texts)
        yield Chip(" or ".join(shown_names(index, texts)), query.changed(excluded=rest), "not")
    for field, prefix in (("text", "search"), ("owner", "by"), ("since", "from"), ("until", "until")):
        if value := getattr(query, field):
            yield Chip(value, query.changed(**{field: ""}), prefix)


def ways_out(results: Results) -> list[Link]:
    """Return the smallest changes that bring an empty result back to life."""
    index, query = results.index, results.query
    changes = [(f"Remove {chip.prefix} “{chip.label}”", chip.without) for chip in chips_of(results)][-MAX_WAYS_OUT:]
    for position, clause in enumerate(query.clauses[:MAX_WAYS_OUT]):
        if not (query.text or index.find_tags(clause)):
            changes.append((f"Search for “{clause[0]}”", query.with_clause_at(position, ()).changed(text=clause[0])))
    links = (Link(label, index.select(changed).count, str(changed)) for label, changed in changes)
    return [link for link in links if link.count]


def choices_at(results: Results, position: int) -> Choices:
    index, query = results.index, results.query
    clause = query.clauses[position]
    own, rest = index.find_tags(clause), index.select(query.with_clause_at(position, ()))

    def link(label: str, texts: list[str]) -> Link:
        count = int(rest.count_any([index.find_tags(texts)])[0])
        return Link(label, count, str(query.with_clause_at(position, texts)))

    facet = alternatives(results.edition, query, position, results.facet_settings)
    others = []
    for value in facet.values if facet else ():
        if not set(value.tags) & set(own):
            names = [index.tag_names[tag] for tag in value.tags]
            others.append(Choice(link(" or ".join(names), names), link(names[0], [*clause, *names])))
    chosen = [link(text, [other for other in clause if tag_key(other) != tag_key(text)]) for text in clause]
    pairs = list(query.pairs())
    split = sum(map(len, query.clauses[: position + 1]))
    return Choices(
        facet.title if facet else "", chosen if len(clause) > 1 else [], others, pairs[:split], pairs[split:]
    )
