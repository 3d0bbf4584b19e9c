"""The values that occur in one subset, and which of them may compete."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from collection.index.subset import Subset
from facets.mining.curation import Curation
from facets.mining.tally import take_tally
from facets.options import FacetOptions

NEARLY_ALL = 0.9
MANY_OWNERS = 12
FEW_PHOTOS = 30
LONE_SHARE = 0.02  # from which a value that is widely used elsewhere may come from one owner here
REACH = 0.5  # what it is worth that a facet reaches a photo at all, beside telling it from others
CHOSEN_BEFORE = 0.5  # what is left of an exclusive kind's promise once the visitor has picked one of its values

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


class Field:
    def __init__(self, curation: Curation, subset: Subset, used: Sequence[int], options: FacetOptions) -> None:
        self.curation, self.subset, self.options = curation, subset, options
        self.meanings, self.lineup = curation.meanings, curation.meanings.lineup
        lineup, kinds = self.lineup, self.meanings.kinds
        self.tally = take_tally(subset, lineup)
        self.counts = self.tally.counts
        if len(pinned := np.flatnonzero(lineup.pinned)):
            # A pinned value is shown however rare it is, and the sample may have missed it.
            exact = subset.count_any(lineup.members[value].tolist() for value in pinned.tolist())
            self.counts[pinned] = np.maximum(self.counts[pinned], exact > 0)
        self.least = options.min_appearance or (1 if subset.count <= FEW_PHOTOS else 2)

        chosen = lineup.values_of(used)
        self.values = np.flatnonzero(self.counts)
        self.bars = self._bars(chosen)
        self.promise = kinds.trust.copy()
        self.promise[[kind for kind in lineup.kinds[chosen].tolist() if kinds.exclusive[kind]]] *= CHOSEN_BEFORE

    def _bars(self, chosen: Values) -> NDArray[np.uint8]:
        lineup, tally, values = self.lineup, self.tally, self.values
        counts, families, bars = self.counts[values], lineup.families[values], np.zeros(len(values), np.uint8)
        if lineup.crowd and tally.all_owners >= MANY_OWNERS and not self.options.min_appearance:
            trusted = (lineup.merits[values] > 0.9) & (counts >= LONE_SHARE * tally.photos)
            bars[(tally.owners[values] < 2) & ~trusted] = Bar.ONE_OWNER
        bars[counts * (self.subset.count / max(tally.photos, 1)) < self.least] = Bar.RARE
        bars[(families == families[counts > NEARLY_ALL * tally.photos, None]).any(axis=0)] = Bar.NEARLY_ALL
        bars[lineup.pinned[values]] = Bar.NONE
        # Under "uk", neither "united kingdom" nor "britain" narrows anything.
        bars[(families == lineup.families[chosen, None]).any(axis=0)] = Bar.USED
        bars[~self.curation.allowed[values]] = Bar.BANNED
        if self.options.excluded:
            bars[np.isin(values, lineup.values_of(self.subset.index.find_tags(self.options.excluded)))] = Bar.BANNED
        return bars

    def worths(self, values: Values) -> Floats:
        """Halfway between photos and owners, so that a bulk tagger counts for more than one photo, but not for all."""
        counts = self.counts[values]
        # A value on most photos tells little, and would crowd out the finer ones that lie within it.
        telling = np.log(self.tally.photos / counts) + REACH
        worths: Floats = np.sqrt(counts * np.maximum(self.tally.owners[values], 1.0) * telling)
        return self.lineup.merits[values] * worths

    def split(self, values: Values, covered: Floats | float) -> Floats:
        """Return each value's term in the information that its facet, covering so many photos, gives of a photo."""
        counts = self.counts[values]
        terms: Floats = counts * (np.log(covered / counts) + REACH) * self.lineup.weights[values]
        return terms / self.tally.photos
