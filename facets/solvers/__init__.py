"""Solvers for the partitioning program. The compiled one is here; `highs` is slow to import, so ask for it by name."""

from facets.solvers.compiled import Budget, solve, warm_up
from facets.solvers.program import Program, Solution

__all__ = ["Budget", "Program", "Solution", "solve", "warm_up"]
