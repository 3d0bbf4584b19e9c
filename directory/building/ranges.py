"""Cutting a sorted list into ranges such as Ba to Ch, as on the spines of an encyclopaedia."""

from collections.abc import Sequence
from itertools import pairwise

LONGEST_BOUND = 40


def mean_depth(count: float, branching: int) -> float:
    """Return the mean clicks to one of `count` entries on full pages of `branching` links."""
    levels, capacity = 1, branching
    while capacity < count:
        levels, capacity = levels + 1, capacity * branching
    return levels - max(0.0, (capacity - count) / (branching - 1) / count) if levels > 1 else 1


def cut(keys: Sequence[str], parts: int, branching: int) -> list[tuple[int, int]]:
    """Return the bounds of up to `parts` ranges of like size, which end where the first letters change if they can.

    No range is so long that it needs more levels of pages than an even cut would.
    """
    capacity = branching
    while capacity * parts < len(keys):
        capacity *= branching
    bounds = [0]
    for left in range(min(parts, len(keys)) - 1, 0, -1):
        start = bounds[-1]
        even = start + (len(keys) - start) // (left + 1)
        slack = (even - start) // 3
        first = max(even - slack, len(keys) - left * capacity)
        last = min(max(even + slack, first), start + capacity, len(keys) - left)
        # The keys are sorted, so the least that any two neighbours share is what the outermost two do.
        letters = _shared(keys[first - 1], keys[last]) + 1
        places = (place for place in range(first, last + 1) if keys[place - 1][:letters] != keys[place][:letters])
        bounds.append(min(places, key=lambda place: abs(place - even), default=max(even, first)))
    return list(pairwise([*bounds, len(keys)]))


def range_label(keys: Sequence[str], start: int, end: int) -> str:
    """Name `keys[start:end]` by the fewest letters that tell it from the ranges beside it."""
    first, last = keys[start], keys[end - 1]
    # The list's own ends have no neighbour, so they are told from each other.
    before, after = keys[start - 1] if start else keys[-1], keys[end] if end < len(keys) else keys[0]
    lengths = _shared(first, before) + 1, _shared(last, after) + 1
    # "B" to "Be" would not say that the range starts at "Ba".
    least = min(_shared(first, last) + 1, max(lengths))
    low, high = _bound(first, max(lengths[0], least)), _bound(last, max(lengths[1], least))
    # Where a range runs into or out of the Latin alphabet, a stray sign or an ideogram would say little.
    if first < "a" <= last:
        low = "#"
    if "a" <= first[:1] <= "z" < last[:1]:
        high = "Z…"
    label = low if low == high else f"{low}–{high}"
    return label if any(map(str.isalnum, label)) else f"Symbols {label}"


def _shared(one: str, other: str) -> int:
    shortest = min(len(one), len(other))
    return next((place for place in range(shortest) if one[place] != other[place]), shortest)


def _bound(key: str, length: int) -> str:
    length = min(length, LONGEST_BOUND)
    # A number is cut no shorter than a year: "19" would not say 1950.
    while length < min(len(key), 4) and key[: length + 1].isdigit():
        length += 1
    return "".join(filter(str.isprintable, key[:length])).strip().capitalize() or "…"
