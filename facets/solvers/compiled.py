"""The solver that pages use."""

from typing import NamedTuple

import numpy as np

from facets.solvers.exact import IN, OPEN, settle
from facets.solvers.local_search import search
from facets.solvers.program import Program, Solution
from facets.solvers.rewarded import settle_pairs


class Budget(NamedTuple):
    """Work is counted in steps and not by a clock, so that one program has one answer on any machine."""

    proof: int = 600  # steps of branch and bound for each tag
    search: int = 400  # steps of local search for each conflict that is left
    most_search: int = 20_000_000


PAGE_BUDGET = Budget()


def solve(program: Program, budget: Budget = PAGE_BUDGET) -> Solution:
    """Return the best facet found within the budget. It may fall short of the optimum unless it is `proven`."""
    # One memory layout and type each, or a page would wait for another compilation.
    weights = np.ascontiguousarray(program.weights, np.float64)
    conflicts = np.ascontiguousarray(program.conflicts, np.bool_)
    if program.rewards is not None:
        rewards = np.ascontiguousarray(program.rewards, np.float64)
        states, value, proven = settle_pairs(weights, conflicts, rewards, budget.proof * len(weights))
        return Solution(states.nonzero()[0], value, proven)
    states, value, proven = settle(weights, conflicts, budget.proof * len(weights))
    if proven:
        return Solution(states.nonzero()[0], value, proven=True)
    states[search(weights, conflicts, np.flatnonzero(states == OPEN), budget.search, budget.most_search)] = IN
    chosen = np.flatnonzero(states == IN)
    return Solution(chosen, program.value_of(chosen), proven=False)


def warm_up() -> None:
    """Compile or load every kernel, so that no click waits for them."""
    ring = np.roll(np.eye(5, dtype=np.bool_), 1, axis=0)
    solve(Program(np.ones(5), ring | ring.T), Budget(proof=0, search=0))
    solve(Program(np.ones(5), ring | ring.T, np.zeros((5, 5))))
