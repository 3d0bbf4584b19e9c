"""State one partitioning program for each promising kind: its values compete, and no others."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from collection.index.subset import Subset
from facets.mining.curation import Curation
from facets.mining.tally import take_tally
from facets.options import FacetOptions
from facets.paper.overlaps import Overlaps
from facets.solvers import Program

MOST_CONTESTS = 14
MOST_RIVALS = 28
OVERLAP = 0.5
NEARLY_ALL = 0.9
MANY_OWNERS = 12
FEW_PHOTOS = 30
SHARING_COST = 1.0
LIKENESS_WORTH = 1.0
CHOSEN_BEFORE = 0.5  # what is left of a kind's promise once the visitor has picked one of its values

Values = NDArray[np.intp]
Floats = NDArray[np.float64]


class Bar(IntEnum):
    """What keeps a value that occurs in the subset out of its kind's contest."""

    NONE = 0
    BANNED = 1
    USED = 2
    RARE = 3
    ONE_OWNER = 4
    NEARLY_ALL = 5


@dataclass(frozen=True, slots=True, eq=False)
class Contest:
    kind: int
    values: Values  # behind the program's variables, the most valuable first
    program: Program


class Field:
    """The values that occur in one subset, and what each is worth there."""

    def __init__(self, curation: Curation, subset: Subset, used: Sequence[int], options: FacetOptions) -> None:
        self.curation, self.subset, self.options = curation, subset, options
        self.meanings, self.lineup = curation.meanings, curation.meanings.lineup
        lineup, kinds = self.lineup, self.meanings.kinds
        self.tally = tally = take_tally(subset, lineup)
        self.counts = tally.counts
        if len(lineup.pinned):
            # A pinned value is shown however rare it is, and the sample may have missed it.
            exact = subset.count_any(lineup.members[value].tolist() for value in lineup.pinned.tolist())
            self.counts = tally.counts.copy()
            self.counts[lineup.pinned] = np.maximum(self.counts[lineup.pinned], exact > 0)
        self.values = np.flatnonzero(self.counts)
        self.least = options.min_appearance or (1 if subset.count <= FEW_PHOTOS else 2)

        chosen = lineup.values_of(used)
        self.bars = self._bars(chosen)
        self.promise = kinds.trust.copy()
        self.promise[lineup.kinds[chosen]] *= CHOSEN_BEFORE

    def _bars(self, chosen: Values) -> NDArray[np.uint8]:
        lineup, tally, values = self.lineup, self.tally, self.values
        counts, bars = self.counts[values], np.zeros(len(values), np.uint8)
        if lineup.crowd and tally.all_owners >= MANY_OWNERS and self.options.min_appearance != 1:
            bars[tally.owners[values] < 2] = Bar.ONE_OWNER
        bars[counts * self.subset.count < self.least * tally.photos] = Bar.RARE
        bars[counts > NEARLY_ALL * tally.photos] = Bar.NEARLY_ALL
        if len(lineup.pinned):
            bars[np.isin(values, lineup.pinned)] = Bar.NONE
        # Under "uk", neither "united kingdom" nor "britain" narrows anything.
        bars[(lineup.families[values] == lineup.families[chosen, None]).any(axis=0)] = Bar.USED
        bars[~self.curation.allowed[values]] = Bar.BANNED
        if self.options.excluded:
            bars[np.isin(values, lineup.values_of(self.subset.index.find_tags(self.options.excluded)))] = Bar.BANNED
        return bars

    def split(self, values: Values) -> Floats:
        """Return how much each value adds to the splitting of the subset: its term of the entropy, if it is sound."""
        shares = self.counts[values] / self.tally.photos
        terms: Floats = -shares * np.log(shares) * self.lineup.merits[values]
        return terms

    def contests(self, only: int | None = None) -> Iterator[Contest]:
        """Yield the contests of the kinds that promise most, or that of one kind."""
        lineup, tally = self.lineup, self.tally
        values = self.values[self.bars == Bar.NONE]
        kinds = lineup.kinds[values]
        entered = self._most_promising(values) if only is None else np.array([only])
        numbers = np.full(len(self.promise), -1)
        numbers[entered] = np.arange(len(entered))
        values = values[numbers[kinds] >= 0]

        # Halfway between photos and owners, so that a bulk tagger counts for more than one photo, but not for all.
        worths = lineup.merits[values] * np.sqrt(self.counts[values] * np.maximum(tally.owners[values], 1.0))
        pinned = np.isin(values, lineup.pinned) if len(lineup.pinned) else np.zeros(len(values), np.bool_)
        order = np.lexsort((-worths, ~pinned, numbers[lineup.kinds[values]]))
        contests = numbers[lineup.kinds[values[order]]]
        places = np.arange(len(order)) - contests.searchsorted(contests)
        kept = (places < MOST_RIVALS) | pinned[order]
        order, contests, places = order[kept], contests[kept], places[kept]
        values, worths, pinned = values[order], worths[order], pinned[order]

        shared = tally.shared(values, contests, places)
        edges = contests.searchsorted(np.arange(len(entered) + 1)).tolist()
        for number, kind in enumerate(entered.tolist()):
            span, size = slice(edges[number], edges[number + 1]), edges[number + 1] - edges[number]
            if size:
                program = self._program(kind, values[span], worths[span], shared[number, :size, :size])
                yield Contest(kind, values[span], _forcing(program, int(pinned[span].sum())))

    def _most_promising(self, values: Values) -> Values:
        kinds = self.lineup.kinds[values]
        promise = np.bincount(kinds, self.split(values), len(self.promise)) * self.promise
        promise[np.bincount(kinds, minlength=len(promise)) < 2] = 0
        promise[self.curation.pinned_kinds] = np.inf
        promise[self.lineup.kinds[self.lineup.pinned]] *= 2
        best = np.argsort(-promise, kind="stable")[: max(MOST_CONTESTS, 2 * (self.options.facets or 0))]
        return best[promise[best] > 0]

    def _program(self, kind: int, values: Values, worths: Floats, shared: NDArray[np.uint16]) -> Program:
        allowed = OVERLAP if self.options.overlap is None else self.options.overlap
        families = self.lineup.families[values]
        conflicts = Overlaps(shared, self.tally.photos).conflicts(allowed) | (families == families[:, None])
        # A photo under two values is one that the facet fails to place.
        per_photo = worths / self.counts[values]
        rewards = (-SHARING_COST) * shared * (per_photo + per_photo[:, None])
        if not self.meanings.kinds.known[kind]:
            rewards += self._likeness(values, worths)
        np.fill_diagonal(rewards, 0)
        return Program(worths, conflicts, rewards)

    def _likeness(self, values: Values, worths: Floats) -> Floats:
        """Reward pairs that are more alike than the kind needs, and fine the others, so that strays stay out."""
        members = self.lineup.members
        rows = self.meanings.vector_of[members.items[members.starts[values]]]
        vectors = self.meanings.vectors[rows]
        likeness = np.where(np.minimum.outer(rows, rows) < 0, 0, (vectors @ vectors.T).round(2) - 0.25)
        rewards: Floats = LIKENESS_WORTH * likeness * np.minimum.outer(worths, worths)
        return rewards


def _forcing(program: Program, pinned: int) -> Program:
    """Make the first variables free of each other, and worth more than all the rest could cost."""
    if not pinned:
        return program
    assert program.rewards is not None
    weights, conflicts = program.weights.copy(), program.conflicts.copy()
    weights[:pinned] += weights.sum() + np.abs(program.rewards).sum()
    conflicts[:pinned, :pinned] = False
    return Program(weights, conflicts, program.rewards)
