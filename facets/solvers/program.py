"""The partitioning program (Waltl, section 3.1) and its answer."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, slots=True, eq=False)
class Program:
    """Choose tags of the greatest total weight, no two of which conflict: a maximum-weight independent set.

    Tags are numbered by their place in `weights`. One that is worth nothing, or less, is never chosen.
    """

    weights: NDArray[np.float64]
    conflicts: NDArray[np.bool_]  # square and symmetric; the diagonal is ignored
    rewards: NDArray[np.float64] | None = None  # likewise; added once for each pair chosen, and may be negative

    def __post_init__(self) -> None:
        # The kernels do not check their indices.
        square = self.weights.shape * 2
        if self.conflicts.shape != square or (self.rewards is not None and self.rewards.shape != square):
            raise ValueError(f"The conflicts and rewards of {len(self)} tags must have the shape {square}.")

    def __len__(self) -> int:
        return len(self.weights)

    def without(self, tags: NDArray[np.intp]) -> "Program":
        """Return the program with these tags worth nothing. All tags keep their numbers."""
        weights = self.weights.copy()
        weights[tags] = 0
        return Program(weights, self.conflicts, self.rewards)

    def constraints(self) -> Iterator[tuple[int, list[int]]]:
        """Yield each tag that is worth something with its later rivals that are: the rows of the paper's matrix A."""
        tags = np.flatnonzero(self.weights > 0)
        for place, tag in enumerate(tags.tolist(), 1):
            yield tag, tags[place:][self.conflicts[tag, tags[place:]]].tolist()

    def rewarded_pairs(self) -> list[tuple[int, int, float]]:
        """Return each pair that can be chosen and has a reward, with that reward."""
        if self.rewards is None:
            return []
        possible = np.outer(self.weights > 0, self.weights > 0) & ~self.conflicts.astype(np.bool_)
        pairs = np.argwhere(np.triu(possible & (self.rewards != 0), 1)).tolist()
        return [(one, other, float(self.rewards[one, other])) for one, other in pairs]

    def value_of(self, chosen: NDArray[np.intp]) -> float:
        pairs = 0.0 if self.rewards is None else np.triu(self.rewards[np.ix_(chosen, chosen)], 1).sum()
        return float(self.weights[chosen].sum() + pairs)


@dataclass(frozen=True, slots=True, eq=False)
class Solution:
    chosen: NDArray[np.intp]  # ascending
    value: float
    proven: bool  # whether it is certain that no choice is worth more
