"""One partitioning program for each promising kind: its values compete with each other, and with no others."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from collection.index.arrays import Flags
from facets.mining.field import Bar, Field, Floats, Values
from facets.paper.overlaps import Overlaps
from facets.solvers import Program, solve

MOST_CONTESTS = 10
MOST_RIVALS = 40
MOST_WINNERS = 30
FIRST = 10  # the values that a page shows unfolded
TAIL = 0.03  # of the worth of a kind's best value, below which another is not worth a line
OVERLAP = 0.7  # looser than the paper's, because every shared photo is also fined
ALIKE = 0.35  # the likeness from which two values of a discovered kind are worth more together


class Strictness(NamedTuple):
    fines: tuple[float, ...]  # for a photo under two values; tried in turn
    tolerance: float  # the share of such photos at which a facet is accepted


USUAL = Strictness((1.0, 2.0, 4.0), 0.12)
SERIES = Strictness((0.3, 1.0), 0.45)  # a gap in a series of years looks broken
AS_SET = Strictness((0.0,), 1.0)  # an overlap that somebody has set is the paper's rule, and the only one


@dataclass(frozen=True, slots=True, eq=False)
class Contest:
    kind: int
    entrants: Values  # behind the program's variables, the most valuable first
    program: Program
    winners: Values
    overlapping: Values  # leading entrants that lost only because they share photos with winners
    proven: bool
    score: float  # how well the winners split the subset


def hold_contests(field: Field, only: int | None = None) -> Iterator[Contest]:
    """Yield the solved contests of the kinds that promise most, or that of one kind."""
    lineup = field.lineup
    values = field.values[field.bars == Bar.NONE]
    kinds = _most_promising(field, values) if only is None else np.array([only])
    number_of = np.full(len(field.promise), -1)
    number_of[kinds] = np.arange(len(kinds))
    values = values[number_of[lineup.kinds[values]] >= 0]

    worths, pinned, numbers = field.worths(values), lineup.pinned[values], number_of[lineup.kinds[values]]
    order = np.lexsort((-worths, ~pinned, numbers))
    values, worths, pinned, numbers = values[order], worths[order], pinned[order], numbers[order]
    firsts, tail = numbers.searchsorted(numbers), 0 if field.options.min_appearance else TAIL
    places = np.arange(len(values)) - firsts
    kept = ((places < MOST_RIVALS) & (worths >= tail * worths[firsts])) | pinned
    values, worths, pinned, numbers = values[kept], worths[kept], pinned[kept], numbers[kept]

    shared = field.tally.shared(values, numbers, places[kept])
    edges = numbers.searchsorted(np.arange(len(kinds) + 1)).tolist()
    for number, kind in enumerate(kinds.tolist()):
        span, size = slice(edges[number], edges[number + 1]), edges[number + 1] - edges[number]
        if size:
            yield _hold(field, kind, values[span], worths[span], pinned[span], shared[number, :size, :size])


def _most_promising(field: Field, values: Values) -> Values:
    kinds, size = field.lineup.kinds[values], len(field.promise)
    covered = np.bincount(kinds, field.counts[values]).astype(np.float64)[kinds]
    promise = np.bincount(kinds, field.split(values, covered), size) * field.promise
    promise[np.bincount(kinds, minlength=size) < 2] = 0
    promise[field.curation.pinned_kinds] = np.inf
    most = max(MOST_CONTESTS, 2 * (field.options.facets or 0)) + len(field.curation.pinned_kinds)
    best = np.argsort(-promise, kind="stable")[:most]
    return best[promise[best] > 0]


def _hold(
    field: Field, kind: int, values: Values, worths: Floats, pinned: Flags, shared: NDArray[np.uint16]
) -> Contest:
    kinds, allowed, families = field.meanings.kinds, field.options.overlap, field.lineup.families[values]
    conflicts = Overlaps(shared, field.tally.photos).conflicts(OVERLAP if allowed is None else allowed)
    conflicts |= families == families[:, None]
    bonus = 0 if kinds.known[kind] else _likeness(field, values, worths)
    # A photo under two values is one that the facet fails to place: both lose what it gave them.
    per_photo = worths / field.counts[values]
    losses = shared * (per_photo + per_photo[:, None])
    np.fill_diagonal(losses, 0)
    if pinned[0]:
        conflicts &= ~(pinned & pinned[:, None])
        worths = worths + pinned * (worths.sum() + USUAL.fines[-1] * losses.sum() + np.abs(bonus).sum())

    fines, tolerance = AS_SET if allowed is not None else SERIES if kinds.ordered[kind] else USUAL
    for fine in fines:
        program = Program(worths, conflicts, bonus - fine * losses)
        solution = solve(program)
        first = solution.chosen[:FIRST]
        photos = int(field.counts[values[first]].sum())
        if shared[first][:, first].sum() <= (1 + 2 * tolerance) * photos:
            break
    score = field.split(values[first], photos).sum() * field.promise[kind] if len(first) > 1 else 0
    winners = solution.chosen[:MOST_WINNERS]
    # A discovered kind's losers may be strays, and an overlap that somebody has set has no exceptions.
    losers = _leading_losers(families.tolist(), winners.tolist()) if kinds.known[kind] and allowed is None else []
    return Contest(kind, values, program, values[winners], values[losers], solution.proven, float(score))


def _leading_losers(families: list[int], winners: list[int]) -> list[int]:
    """Return the places of the best entrants whose meaning no winner has, one for each meaning."""
    won = {families[place] for place in winners}
    return [
        place for place, family in enumerate(families[:FIRST]) if family not in won and family not in families[:place]
    ]


def _likeness(field: Field, values: Values, worths: Floats) -> Floats:
    """Reward pairs that are alike and fine the others, so that a discovered kind's strays stay out."""
    members, meanings = field.lineup.members, field.meanings
    heads = members.items[members.starts[values]]
    # A tag that a curator or its own prefix put here is no stray.
    guessed = np.flatnonzero(meanings.fit[heads] < 1)
    vectors, likeness = meanings.vectors[meanings.vector_of[heads[guessed]]], np.zeros((len(values), len(values)))
    likeness[guessed[:, None], guessed] = (vectors @ vectors.T).round(2) - ALIKE
    np.fill_diagonal(likeness, 0)
    rewards: Floats = 2 * likeness * np.minimum.outer(worths, worths)
    return rewards
