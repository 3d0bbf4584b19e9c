"""The exact half of the compiled solver: reduction, then branch and bound on each small connected part.

Sets of tags are rows of 64-bit words. The reduction makes a fixed number of passes, and the search counts its steps.
"""

from typing import Any

import numpy as np
from numba import njit
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

Bits = NDArray[np.uint64]
Weights = NDArray[np.float64]
Numbers = NDArray[np.intp]

OUT, IN, OPEN = 0, 1, 2
LARGEST_PART = 1024  # beyond this the search would spend its budget and prove nothing
REDUCTION_PASSES = 8
ONE = np.uint64(1)


@njit(cache=True, nogil=True)
def settle(weights: Weights, conflicts: NDArray[np.bool_], budget: int) -> tuple[NDArray[np.uint8], float, bool]:
    """Return IN, OUT or OPEN for each tag, the weight of those IN, and whether none is OPEN.

    Some optimum holds every tag that is IN and none that is OUT. No OPEN tag conflicts with one that is IN.
    """
    size = len(weights)
    rivals = _pack(conflicts)
    left = np.zeros(rivals.shape[1], np.uint64)
    for tag in range(size):
        if weights[tag] > 0:
            left[tag >> 6] |= _bit(tag)
    _drop_outweighed(weights, rivals, left)

    states = np.zeros(size, np.uint8)
    part = np.empty(size, np.intp)
    value, whole = 0.0, True
    for tag in range(size):
        if not left[tag >> 6] & _bit(tag):
            continue
        count = _take_part(tag, rivals, left, part)
        if count == 1:
            states[tag] = IN
            continue
        if count <= LARGEST_PART and budget > 0:
            budget = _branch(weights, conflicts, part[:count], states, budget)
            if budget >= 0:
                continue
        whole = False
        for place in range(count):
            states[part[place]] = OPEN
    for tag in range(size):
        if states[tag] == IN:
            value += weights[tag]
    return states, value, whole


@njit(cache=True, nogil=True)
def _bit(tag: int) -> np.uint64:
    return ONE << np.uint64(tag & 63)


@njit(cache=True, nogil=True)
def _lowest(word: int, bits: Any) -> int:
    return word * 64 + int(np.intp(trailing_zeros(bits)))


@njit(cache=True, nogil=True)
def _pack(conflicts: NDArray[np.bool_]) -> Bits:
    size = len(conflicts)
    rivals = np.empty((size, (size + 63) >> 6), np.uint64)
    for tag in range(size):
        for word in range(rivals.shape[1]):
            cells = conflicts[tag, word * 64 : word * 64 + 64]
            bits = np.uint64(0)
            for place in range(len(cells)):
                bits |= np.uint64(cells[place]) << np.uint64(place)
            rivals[tag, word] = bits
        rivals[tag, tag >> 6] &= ~_bit(tag)
    return rivals


@njit(cache=True, nogil=True)
def _drop_outweighed(weights: Weights, rivals: Bits, left: Bits) -> None:
    """Drop each tag that a rival can always replace: the rival outweighs it and all else that it would push out."""
    words = len(left)
    for _ in range(REDUCTION_PASSES):
        dropped = False
        for tag in range(len(weights)):
            for word in range(words if left[tag >> 6] & _bit(tag) else 0):
                bits = rivals[tag, word] & left[word]
                while bits:
                    rival = _lowest(word, bits)
                    bits &= bits - ONE
                    # The rival is among the tag's rivals but not among its own, so its weight is counted here too.
                    spare = weights[tag] if weights[rival] <= weights[tag] else -1.0
                    other = 0
                    while spare >= 0 and other < words:
                        pushed = rivals[tag, other] & ~rivals[rival, other] & left[other]
                        while pushed and spare >= 0:
                            spare -= weights[_lowest(other, pushed)]
                            pushed &= pushed - ONE
                        other += 1
                    if spare >= 0:
                        left[word] &= ~_bit(rival)
                        dropped = True
        if not dropped:
            return


@njit(cache=True, nogil=True)
def _take_part(first: int, rivals: Bits, left: Bits, part: Numbers) -> int:
    """Move the tags connected to `first` from `left` into `part`, and return their number."""
    part[0] = first
    left[first >> 6] &= ~_bit(first)
    done, count = 0, 1
    while done < count:
        for word in range(len(left)):
            bits = rivals[part[done], word] & left[word]
            left[word] &= ~bits
            while bits:
                part[count] = _lowest(word, bits)
                bits &= bits - ONE
                count += 1
        done += 1
    return count


@njit(cache=True, nogil=True)
def _arrange(weights: Weights, conflicts: NDArray[np.bool_], part: Numbers) -> tuple[Weights, Bits]:
    """Sort the part, tags with few rivals first, as tight covers need; return it as a program of its own."""
    size = len(part)
    keys = np.zeros(size)
    for place in range(size):
        for other in part:
            keys[place] += conflicts[part[place], other] and other != part[place]
    for place in range(1, size):
        while place and keys[place] < keys[place - 1]:
            keys[place], keys[place - 1] = keys[place - 1], keys[place]
            part[place], part[place - 1] = part[place - 1], part[place]
            place -= 1
    own_weights = np.empty(size)
    own_conflicts = np.empty((size, size), np.bool_)
    for place in range(size):
        own_weights[place] = weights[part[place]]
        for other in range(size):
            own_conflicts[place, other] = conflicts[part[place], part[other]]
    return own_weights, _pack(own_conflicts)


@njit(cache=True, nogil=True)
def _branch(
    all_weights: Weights, conflicts: NDArray[np.bool_], part: Numbers, states: NDArray[np.uint8], budget: int
) -> int:
    """Mark the part's optimum IN and return the budget that is left, which is negative if the search was cut short."""
    weights, rivals = _arrange(all_weights, conflicts, part)
    size, words = rivals.shape
    free = np.zeros((size + 1, words), np.uint64)  # by depth, the tags that could still join
    queue = np.empty((size + 1, size), np.intp)  # by depth, those tags; the last is tried first
    bounds = np.empty((size + 1, size))  # the most that the queue up to each place can add
    waiting = np.zeros(size + 1, np.intp)
    worth = np.zeros(size + 1)
    scratch = np.empty((2, words), np.uint64)
    unpaid, clique = np.empty(size), np.empty(size, np.intp)
    for tag in range(size):
        free[0, tag >> 6] |= _bit(tag)

    best, depth, fresh = 0.0, 0, True
    while depth >= 0 and budget >= 0:
        if fresh:
            waiting[depth], steps = _cover(
                weights, rivals, free[depth], queue[depth], bounds[depth], scratch, unpaid, clique
            )
            budget -= steps
            if not waiting[depth] and worth[depth] > best:
                best = worth[depth]
                for tag in part:
                    states[tag] = OUT
                for level in range(depth):
                    states[part[queue[level, waiting[level]]]] = IN
        place = waiting[depth] - 1
        # The margin keeps rounding errors from sending the search after ties.
        fresh = place >= 0 and worth[depth] + bounds[depth, place] > best * (1 + 1e-12)
        if not fresh:
            depth -= 1
            continue
        tag = queue[depth, place]
        waiting[depth] = place
        free[depth, tag >> 6] &= ~_bit(tag)
        for word in range(words):
            free[depth + 1, word] = free[depth, word] & ~rivals[tag, word]
        worth[depth + 1] = worth[depth] + weights[tag]
        depth += 1
    return budget


@njit(cache=True, nogil=True)
def _cover(
    weights: Weights,
    rivals: Bits,
    free: Bits,
    queue: Numbers,
    bounds: Weights,
    scratch: Bits,
    unpaid: Weights,
    clique: Numbers,
) -> tuple[int, int]:
    """Pay off the free tags' weights with cliques of mutual rivals; return the tags' number and the steps taken.

    A facet holds at most one tag of a clique, so the sum paid until a tag is paid off bounds the queue up to it.
    """
    words = len(free)
    for word in range(words):
        bits = scratch[0, word] = free[word]
        while bits:
            tag = _lowest(word, bits)
            unpaid[tag] = weights[tag]
            bits &= bits - ONE
    count, steps, paid = 0, 0, 0.0
    while True:
        members, price = 0, np.inf
        for word in range(words):
            scratch[1, word] = scratch[0, word]
        for word in range(words):
            while scratch[1, word]:
                tag = clique[members] = _lowest(word, scratch[1, word])
                members += 1
                price = min(price, unpaid[tag])
                for later in range(word, words):
                    scratch[1, later] &= rivals[tag, later]
        if not members:
            return count, steps
        steps += members
        paid += price
        for place in range(members):
            tag = clique[place]
            unpaid[tag] -= price
            if unpaid[tag] <= 0:
                scratch[0, tag >> 6] &= ~_bit(tag)
                queue[count], bounds[count] = tag, paid
                count += 1
