"""Branch and bound for programs that also value pairs of tags, which the paper leaves open (section 3.4).

A node costs the square of the number of tags, so this is for programs of dozens of tags, not thousands.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from facets.solvers.exact import IN, OPEN, OUT

Floats = NDArray[np.float64]


@njit(cache=True, nogil=True)
def settle_pairs(
    weights: Floats, conflicts: NDArray[np.bool_], rewards: Floats, budget: int
) -> tuple[NDArray[np.uint8], float, bool]:
    """Return IN or OUT for each tag, the value of that choice, and whether it is proven best.

    The first descent is the greedy answer, and is finished whatever the budget.
    """
    size = len(weights)
    states = np.empty((size + 1, size), np.uint8)  # a stack of nodes, like the next two
    gains = np.empty((size + 1, size))  # what each tag would add to those that are IN
    values = np.zeros(size + 1)
    for tag in range(size):
        states[0, tag], gains[0, tag] = OPEN if weights[tag] > 0 else OUT, weights[tag]
    best, best_value = np.zeros(size, np.uint8), 0.0
    tags, clique, hopes = np.empty(size, np.intp), np.empty(size, np.intp), np.empty(size)

    top, descended = 0, False
    while top >= 0 and (budget > 0 or not descended):
        state, gain = states[top], gains[top]
        count = 0
        for tag in range(size):
            tags[count] = tag
            count += state[tag] == OPEN
        if not count:
            if values[top] > best_value:
                best, best_value = state.copy(), values[top]
            top, descended = top - 1, True
            continue
        budget -= 1 + count * count // 8

        pick, decided = -1, False
        for tag in tags[:count]:
            most, least, rivals = 0.0, 0.0, 0
            for other in tags[:count]:
                if other != tag and state[other] == OPEN:
                    reward = 0.0 if conflicts[tag, other] else rewards[tag, other]
                    most, least, rivals = most + max(reward, 0), least + min(reward, 0), rivals + conflicts[tag, other]
            hopes[tag] = gain[tag] + most / 2  # a pair's reward is split between its tags
            if gain[tag] + most <= 0:
                state[tag], decided = OUT, True
            elif not rivals and gain[tag] + least >= 0:
                values[top] += _admit(tag, state, gain, conflicts, rewards)
                decided = True
            elif pick < 0 or hopes[tag] > hopes[pick]:
                pick = tag
        if decided:
            continue
        if values[top] + _bound(tags[:count], hopes, conflicts, clique) <= best_value * (1 + 1e-12):
            top, descended = top - 1, True
            continue
        state[pick] = OUT
        for tag in range(size):
            states[top + 1, tag], gains[top + 1, tag] = state[tag], gain[tag]
        values[top + 1] = values[top] + _admit(pick, states[top + 1], gains[top + 1], conflicts, rewards)
        top += 1
    return best, best_value, top < 0


@njit(cache=True, nogil=True)
def _admit(tag: int, state: NDArray[np.uint8], gain: Floats, conflicts: NDArray[np.bool_], rewards: Floats) -> float:
    added: float = gain[tag]
    for other in range(len(state)):
        gain[other] += rewards[tag, other]
        if conflicts[tag, other]:
            state[other] = OUT
    state[tag] = IN
    return added


@njit(cache=True, nogil=True)
def _bound(tags: NDArray[np.intp], hopes: Floats, conflicts: NDArray[np.bool_], clique: NDArray[np.intp]) -> float:
    """Use up the hopes by paying for cliques of mutual rivals, of which only one can come true."""
    paid = 0.0
    for place, tag in enumerate(tags):
        if hopes[tag] <= 0:
            continue
        paid += hopes[tag]
        members = 0
        for other in tags[place + 1 :]:
            joins = conflicts[tag, other] and hopes[other] > 0
            for member in range(members if joins else 0):
                joins &= conflicts[clique[member], other]
            if joins:
                hopes[other] -= hopes[tag]
                clique[members] = other
                members += 1
    return paid
