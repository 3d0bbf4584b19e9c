"""Solve a subset's contests, keep the facets that split it best, and count their values exactly."""

from dataclasses import dataclass

import numpy as np

from facets.meaning.kinds import listing_title
from facets.mining.contests import Contest, Field, Values
from facets.results import Facet, Value
from facets.solvers import solve

FACETS = 7
FIRST = 10  # the values that a page shows unfolded
MOST_VALUES = 20
MOST_SPELLINGS = 5
WEAKEST = 0.1  # of the best facet's score


@dataclass(frozen=True, slots=True, eq=False)
class Outcome:
    contest: Contest
    values: Values  # the winners, the most valuable first
    proven: bool
    score: float


def decide(field: Field, contest: Contest) -> Outcome:
    solution = solve(contest.program)
    values = contest.values[solution.chosen[:MOST_VALUES]]
    score = field.split(values[:FIRST]).sum() * field.promise[contest.kind] if len(values) > 1 else 0
    return Outcome(contest, values, solution.proven, float(score))


def best_outcomes(field: Field) -> list[Outcome]:
    """Return pinned facets first, then the others by score. Few are better than bad ones."""
    outcomes = sorted((decide(field, contest) for contest in field.contests()), key=lambda outcome: -outcome.score)
    pinned = field.curation.pinned_kinds
    first = [outcome for kind in pinned for outcome in outcomes if outcome.contest.kind == kind]
    rest = [
        outcome
        for outcome in outcomes
        if outcome.score > WEAKEST * outcomes[0].score and outcome.contest.kind not in pinned
    ]
    return first + rest[: max(0, (field.options.facets or FACETS) - len(first))]


def as_facets(field: Field, outcomes: list[Outcome]) -> tuple[Facet, ...]:
    facets = (_as_facet(field, outcome) for outcome in outcomes)
    return tuple(facet for facet in facets if facet.values)


def _as_facet(field: Field, outcome: Outcome) -> Facet:
    kind, meanings, subset = outcome.contest.kind, field.meanings, field.subset
    groups = spellings(field, outcome.values)
    *counts, covered = subset.count_any([*groups, [tag for group in groups for tag in group]]).tolist()
    values = [Value(group, count) for group, count in zip(groups, counts, strict=True)]
    if min(counts, default=field.least) < field.least:
        # The sample made a value look commoner than it is.
        pinned = np.isin(outcome.values, field.lineup.pinned).tolist()
        values = [value for value, kept in zip(values, pinned, strict=True) if kept or value.count >= field.least]
        covered = subset.count_any([[tag for value in values for tag in value.tags]]).item()
    if meanings.kinds.ordered[kind]:
        values.sort(key=lambda value: (meanings.position.item(value.tags[0]) or np.inf, -value.count))
    else:
        # The most valuable stay above the fold, where a bulk tagger's photos alone would not put a value.
        values = sorted(values[:FIRST], key=_by_count) + sorted(values[FIRST:], key=_by_count)
    proven = outcome.proven and field.tally.photos == subset.count
    return Facet(title(field, kind, [value.tags[0] for value in values]), tuple(values), covered, proven)


def _by_count(value: Value) -> int:
    return -value.count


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
