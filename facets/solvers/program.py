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

    def __post_init__(self) -> None:
        # The kernels do not check their indices.
        if self.conflicts.shape != self.weights.shape * 2:
            raise ValueError(f"{self.weights.shape} weights do not go with {self.conflicts.shape} conflicts.")

    def __len__(self) -> int:
        return len(self.weights)

    def constraints(self) -> Iterator[tuple[int, list[int]]]:
        """Yield each tag that is worth something with its later rivals that are: the rows of the paper's matrix A."""
        tags = np.flatnonzero(self.weights > 0)
        for place, tag in enumerate(tags.tolist(), 1):
            yield tag, tags[place:][self.conflicts[tag, tags[place:]]].tolist()


@dataclass(frozen=True, slots=True, eq=False)
class Solution:
    chosen: NDArray[np.intp]  # ascending
    value: float
    proven: bool  # whether it is certain that no choice is worth more
