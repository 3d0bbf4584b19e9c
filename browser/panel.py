"""Facets and tag lists as the page shows them: names, addresses and bars."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import log

from django.utils.text import slugify

from browser.results import Counted, Results
from collection.query import Query
from facets.results import Facet, Value

UNFOLDED_VALUES = 6
# A run of years or months is read as a whole, so more of it stays in view.
UNFOLDED_IN_SEQUENCE = 10
OPEN_FACETS = 5
CLOUD_STEPS = 5


@dataclass(frozen=True)
class Row:
    """One value. Numbers are already text, because templates format them slowly."""

    name: str
    variants: str
    count: str
    query: str
    left: str  # how many photos excluding it leaves; empty if that is none, or all
    excluding: str


@dataclass(frozen=True)
class Section:
    title: str
    slug: str
    covers: str
    bar: list[tuple[str, str]]  # start and width of each value's part, in hundredths
    rows: list[Row]
    folded: list[Row]
    overlapping: list[Row]
    is_open: bool


def row_of(query: Query, total: int, names: Sequence[str], count: int) -> Row:
    left = f"{total - count:,}" if count < total else ""
    variants = " or ".join(names[1:])
    return Row(names[0], variants, f"{count:,}", query.narrowed_address(names), left, query.excluding_address(names))


def sections_of(results: Results, facets: Iterable[Facet]) -> list[Section]:
    names, total = results.index.tag_names, results.subset.count

    def rows_of(values: Iterable[Value]) -> list[Row]:
        return [row_of(results.query, total, [names[tag] for tag in each.tags], each.count) for each in values]

    sections = []
    for place, facet in enumerate(facets):
        rows = rows_of(facet.values)
        share = 100 * facet.covered / total
        counts = [value.count for value in facet.values]
        unfolded = _unfolded(counts)
        section = Section(
            title=facet.title,
            slug=slugify(facet.title, allow_unicode=True),
            covers="<1" if share < 1 else str(int(share)),
            bar=_bar(counts, share),
            rows=rows[:unfolded],
            folded=rows[unfolded:],
            overlapping=rows_of(facet.overlapping),
            is_open=place < OPEN_FACETS,
        )
        sections.append(section)
    return sections


def _unfolded(counts: list[int]) -> int:
    limit = UNFOLDED_VALUES if counts == sorted(counts, reverse=True) else UNFOLDED_IN_SEQUENCE
    # "Show more" takes a line of its own, so it is not worth it for one or two values.
    return limit if len(counts) > limit + 2 else len(counts)


def _bar(counts: list[int], share: float) -> list[tuple[str, str]]:
    # Values may overlap a little, so they share out what the facet covers.
    scale, start, parts = share / max(sum(counts), 1), 0.0, []
    for count in counts:
        parts.append((f"{start:.1f}", f"{count * scale:.1f}"))
        start += count * scale
    return parts


def cloud_of(results: Results, tags: list[Counted]) -> list[tuple[Row, int]]:
    """Return each tag with its size, from 1 up, by the logarithm of its count."""
    least, most = min((tag.count for tag in tags), default=1), max((tag.count for tag in tags), default=1)
    step = (CLOUD_STEPS - 1) / (log(most / least) or 1)
    total = results.subset.count
    return [
        (row_of(results.query, total, [tag.name], tag.count), 1 + round(step * log(tag.count / least))) for tag in tags
    ]
