"""Keep the facets that split a subset best, and count their values exactly."""

from collections.abc import Iterable

import numpy as np

from facets.meaning.kinds import listing_title
from facets.mining.contests import Contest, hold_contests
from facets.mining.field import Field, Values
from facets.results import Facet, Value

FACETS = 7
MOST_SPELLINGS = 5
WEAKEST = 0.1  # of the best facet's score


def best_contests(field: Field) -> list[Contest]:
    """Return pinned facets first, then the others by score. Few are better than bad ones."""
    contests = sorted(hold_contests(field), key=lambda contest: -contest.score)
    pinned = field.curation.pinned_kinds
    first = [contest for kind in pinned for contest in contests if contest.kind == kind]
    rest = [each for each in contests if each.score > WEAKEST * contests[0].score and each.kind not in pinned]
    return first + rest[: max(0, (field.options.facets or FACETS) - len(first))]


def as_facets(field: Field, contests: Iterable[Contest]) -> tuple[Facet, ...]:
    facets = (_as_facet(field, contest) for contest in contests)
    return tuple(facet for facet in facets if facet.values)


def _as_facet(field: Field, contest: Contest) -> Facet:
    kind, meanings, subset = contest.kind, field.meanings, field.subset
    groups, others = spellings(field, contest.winners), spellings(field, contest.overlapping)
    *counts, covered = subset.count_any([*groups, *others, [tag for group in groups for tag in group]]).tolist()
    counted = [Value(group, count) for group, count in zip(groups + others, counts, strict=True)]
    values, overlapping = counted[: len(groups)], sorted(counted[len(groups) :], key=lambda value: -value.count)
    if min(counts, default=field.least) < field.least:
        # The sample made a value look commoner than it is.
        pinned = field.lineup.pinned[contest.winners].tolist()
        values = [value for value, kept in zip(values, pinned, strict=True) if kept or value.count >= field.least]
        overlapping = [value for value in overlapping if value.count >= field.least]
        covered = subset.count_any([[tag for value in values for tag in value.tags]]).item()
    if meanings.kinds.ordered[kind]:
        values.sort(key=lambda value: (meanings.position.item(value.tags[0]) or np.inf, -value.count))
    else:
        values.sort(key=lambda value: -value.count)
    proven = contest.proven and field.tally.photos == subset.count
    heading = title(field, kind, [value.tags[0] for value in values])
    return Facet(heading, tuple(values), covered, proven, tuple(overlapping))


def spellings(field: Field, values: Values) -> list[tuple[int, ...]]:
    """Return each value's tags that occur here, the commonest first."""
    members, seen, visible = field.lineup.members, field.tally.seen.data, field.subset.index.tag_counts
    starts, items = members.starts.data, members.items.data
    groups = []
    for value in values.tolist():
        slots = range(starts[value], starts[value + 1])
        tags = [items[slot] for slot in slots if seen[slot]] or [items[slot] for slot in slots if visible[items[slot]]]
        groups.append(tuple(tags[:MOST_SPELLINGS]))
    return groups


def title(field: Field, kind: int, tags: list[int]) -> str:
    kinds, index = field.meanings.kinds, field.subset.index
    if kind in field.curation.names:
        return field.curation.names[kind]
    if kinds.named[kind] and (kinds.title_tags[kind] < 0 or index.tag_counts[kinds.title_tags[kind]]):
        return kinds.titles[kind]
    return listing_title(index.tag_names[tag] for tag in tags[:2])
