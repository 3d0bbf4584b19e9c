"""The partitioning program (Waltl, section 3.1) and its answer."""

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

    def pairs(self) -> list[list[int]]:
        """Return each conflict once: the rows of the paper's matrix A."""
        pairs: list[list[int]] = np.argwhere(np.triu(self.conflicts, 1)).tolist()
        return pairs


@dataclass(frozen=True, slots=True, eq=False)
class Solution:
    chosen: NDArray[np.intp]  # ascending
    value: float
    proven: bool  # whether it is certain that no choice is worth more
