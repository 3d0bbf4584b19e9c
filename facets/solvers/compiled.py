"""The solver that pages use."""

from typing import NamedTuple

import numpy as np

from facets.solvers.exact import IN, OPEN, settle
from facets.solvers.local_search import search
from facets.solvers.program import Program, Solution


class Budget(NamedTuple):
    """Work is counted in steps and not by a clock, so that one program has one answer on any machine."""

    proof: int = 50_000
    search: int = 4_000_000


PAGE_BUDGET = Budget()


def solve(program: Program, budget: Budget = PAGE_BUDGET) -> Solution:
    """Return the best facet found within the budget. It may fall short of the optimum unless it is `proven`."""
    # One memory layout and type each, or a page would wait for another compilation.
    weights = np.ascontiguousarray(program.weights, np.float64)
    conflicts = np.ascontiguousarray(program.conflicts, np.bool_)
    states, value, proven = settle(weights, conflicts, budget.proof)
    if proven:
        return Solution(states.nonzero()[0], value, proven=True)
    undecided = np.flatnonzero(states == OPEN)
    states[undecided[search(weights, conflicts, undecided, budget.search)]] = IN
    chosen = np.flatnonzero(states == IN)
    return Solution(chosen, float(weights[chosen].sum()), proven=False)


def warm_up() -> None:
    """Compile or load both halves, so that no click waits for them."""
    ring = np.roll(np.eye(5, dtype=np.bool_), 1, axis=0)
    solve(Program(np.ones(5), ring | ring.T), Budget(proof=0, search=0))
