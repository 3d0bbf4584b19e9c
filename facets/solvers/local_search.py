"""The inexact half of the compiled solver: tabu search."""

import numpy as np
from numba import njit
from numpy.typing import NDArray


@njit(cache=True, nogil=True)
def search(
    weights: NDArray[np.float64], conflicts: NDArray[np.bool_], tags: NDArray[np.intp], budget: int
) -> NDArray[np.bool_]:
    """Return which of `tags` make the best facet found."""
    size = len(tags)
    gains = np.empty(size)
    for place in range(size):
        gains[place] = weights[tags[place]]
    inside, best = np.zeros(size, np.bool_), np.zeros(size, np.bool_)
    barred = np.zeros(size, np.intp)
    value, best_value = 0.0, 0.0
    for move in range(max(2 * size, min(20 * size, budget // size))):
        pick, top = -1, -np.inf
        for place in range(size):
            if gains[place] > top and not inside[place] and barred[place] <= move:
                pick, top = place, gains[place]
        if pick < 0:
            continue
        value += top
        for place in range(size):
            if place == pick or (inside[place] and conflicts[tags[pick], tags[place]]):
                change = weights[tags[place]] if inside[place] else -weights[tags[place]]
                inside[place] = not inside[place]
                barred[place] = move + 5 + (move * 7919 + place) % 11
                for other in range(size):
                    gains[other] += change * (conflicts[tags[place], tags[other]] and other != place)
        if value > best_value:
            best_value, best = value, inside.copy()
    return best
