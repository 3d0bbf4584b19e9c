"""The inexact half of the compiled solver: iterated local search.

The one move lets a tag in and pushes its rivals out. A *kick* forces such a move, even at a loss, then makes every
move that gains. Light kicks that are undone if they lose polish a facet; a few blind ones leave its valley.

A facet is held as one array of whole numbers: what each tag's move would gain, less MEMBER for the tags inside. Undoing
is a copy, no rounding error builds up, and with its own random numbers the search goes alike on every machine.
"""

import math

import numpy as np
from numba import njit
from numpy.typing import NDArray

Gains = NDArray[np.int32]
Rivals = tuple[NDArray[np.uint32], NDArray[np.uint32]]  # where each tag's list starts; the lists

TOTAL = 1 << 29  # the weights are scaled to sum to less than this
MEMBER = 1 << 30
PATIENCE = 40  # light kicks without a gain that end a polish
CONTESTANTS = 16  # a light kick takes the tag that loses least, of up to this many
BLIND_KICKS = 4
STALL = 40  # rounds without a gain before a fresh start
TOLERANCE = 0.02  # a round may end up to this far below the best since the last start


def search(
    weights: NDArray[np.float64], conflicts: NDArray[np.bool_], tags: NDArray[np.intp], effort: int, limit: int
) -> NDArray[np.intp]:
    """Return the best facet found among `tags`, each of which has a rival, in `effort` steps for each conflict."""
    starts, rivals = _list_rivals(conflicts, tags)
    # A power of two keeps whole weights exact, and so their ties.
    scale = TOTAL.bit_length() - 2 - math.frexp(weights[tags].sum())[1]
    whole = np.maximum(np.ldexp(weights[tags], scale), 1).astype(np.int32)
    # Rounds differ in how much they shun tags with heavy rivals: no one way refills every facet well.
    root = np.sqrt(np.add.reduceat(whole[rivals], starts[:-1], dtype=np.int64))
    tastes = 1 / np.stack([np.ones_like(root), root, root * root, root * root * root])
    best: Gains = _iterate(whole, (starts, rivals), tastes, min(effort * len(rivals) // 2, limit))
    return tags[best < -TOTAL]


@njit(cache=True, nogil=True)
def _list_rivals(conflicts: NDArray[np.bool_], tags: NDArray[np.intp]) -> Rivals:
    starts = np.zeros(len(tags) + 1, np.uint32)
    rivals = np.empty(len(tags) ** 2 + 1, np.uint32)  # the pages that stay untouched cost nothing
    count = 0
    for place, tag in enumerate(tags):
        row = conflicts[tag]
        for other in range(len(tags)):
            rivals[count] = other
            count += row[tags[other]] & (other != place)
        starts[place + 1] = count
    return starts, rivals[:count]


@njit(cache=True, nogil=True)
def _iterate(weights: Gains, rivals: Rivals, tastes: NDArray[np.float64], budget: int) -> Gains:
    size = len(weights)
    dice = np.ones(1, np.uint64)
    best, base, gains, trial = weights.copy(), weights.copy(), weights.copy(), weights.copy()
    queue, barred = np.empty(size + 1, np.uint32), np.zeros(size, np.bool_)
    best_value = base_value = peak = stalled = 0
    while budget > 0 or not best_value:
        if stalled == STALL:
            _copy(weights, base)
            base_value = peak = 0
        taste = tastes[_roll(dice, len(tastes))]
        _copy(base, gains)
        value = base_value
        for _ in range(1 + _roll(dice, BLIND_KICKS)):
            tag = _roll(dice, size)
            change, steps = _kick(tag, weights, rivals, taste, gains, queue, barred, value == 0)
            value, budget = value + change, budget - steps

        failures = 0
        while failures < PATIENCE:
            tag = _roll(dice, size)
            for _ in range(_roll(dice, CONTESTANTS)):
                other = _roll(dice, size)
                if np.int64(gains[other]) * weights[tag] > np.int64(gains[tag]) * weights[other]:
                    tag = other
            _copy(gains, trial)
            change, steps = _kick(tag, weights, rivals, taste, trial, queue, barred, value == 0)
            budget -= steps
            failures = 0 if change > 0 and budget > 0 else failures + 1
            if change >= 0:
                gains, trial, value = trial, gains, value + change

        stalled = 0 if value > peak else stalled + 1
        peak = max(peak, value)
        if value > best_value:
            _copy(gains, best)
            best_value = value
        if value >= min(base_value, peak * (1 - TOLERANCE * _roll(dice, 1000) / 1000)):
            base, gains, base_value = gains, base, value
    return best


@njit(cache=True, nogil=True)
def _kick(
    forced: int,
    weights: Gains,
    rivals: Rivals,
    taste: NDArray[np.float64],
    gains: Gains,
    queue: NDArray[np.uint32],
    barred: NDArray[np.bool_],
    empty: bool,
) -> tuple[int, int]:
    """Force a tag in and move until no move gains; return the change in value and the steps taken.

    The forced tag's rivals move last, or the first move would undo the kick. `queue` holds the moves that gain.
    """
    starts, lists = rivals
    change, steps = 0, 2 * CONTESTANTS + len(gains) // 16
    if gains[forced] < -TOTAL:
        return change, steps
    waiting = len(gains) if empty else 0
    for place in range(waiting):
        queue[place] = place
    for edge in range(starts[forced], starts[forced + 1]):
        barred[lists[edge]] = True

    tag = forced
    while tag >= 0:
        change += gains[tag]
        for edge in range(starts[tag], starts[tag + 1]):
            if gains[tag] == weights[tag]:
                break
            out = lists[edge]
            if gains[out] < -TOTAL:
                weight = gains[out] = weights[out]
                queue[waiting] = out
                waiting += 1
                for other_edge in range(starts[out], starts[out + 1]):
                    freed = queue[waiting] = lists[other_edge]
                    gain = gains[freed] = gains[freed] + weight
                    waiting += (gain > 0) & (gain <= weight)
                steps += starts[out + 1] - starts[out]
        weight = weights[tag]
        gains[tag] -= MEMBER
        for edge in range(starts[tag], starts[tag + 1]):
            gains[lists[edge]] -= weight
        steps += starts[tag + 1] - starts[tag] + waiting

        kept = 0
        for place in range(waiting):
            queue[kept] = queue[place]
            kept += gains[queue[place]] > 0
        waiting, tag, top = kept, -1, -np.inf
        for place in range(waiting):
            move = queue[place]
            appeal = gains[move] * taste[move] - barred[move] * TOTAL
            if appeal > top:
                tag, top = int(np.intp(move)), appeal
    for edge in range(starts[forced], starts[forced + 1]):
        barred[lists[edge]] = False
    return change, steps


@njit(cache=True, nogil=True)
def _copy(source: Gains, target: Gains) -> None:
    # Several times faster, to run and to compile, than numba's slice assignment.
    for place in range(len(source)):
        target[place] = source[place]


@njit(cache=True, nogil=True)
def _roll(dice: NDArray[np.uint64], sides: int) -> int:
    """Return a number below `sides`, from the high bits of Knuth's linear congruential generator."""
    dice[0] = dice[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return int(np.intp((dice[0] >> np.uint64(32)) * np.uint64(sides) >> np.uint64(32)))
