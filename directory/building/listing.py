"""Fitting a list onto a page: its most used entries in sight, and the rest in alphabetical ranges."""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import accumulate
from typing import NamedTuple

from collection.text import fold
from directory.building.ranges import cut, mean_depth, range_label
from directory.tree import NONE, Group


class Role(IntEnum):
    """What an entry is, in the order in which a page shows them."""

    NAMED_GROUP = 0
    TAG = 1
    LEFTOVERS = 2
    RANGE = 3


class Entry(NamedTuple):
    """A link on a page: a tag with everything below it, or a group of entries."""

    weight: float  # how much visitors want to get there
    key: str  # for alphabetical order
    tag: int = NONE
    kind: int = NONE
    position: int = 0  # in a kind with a natural order
    placed: bool = False  # it stays in sight whatever its weight, as a curator's choice does
    role: Role = Role.TAG
    group: Group = Group("")
    members: Sequence["Entry"] = ()


def weight_of(entries: Iterable[Entry]) -> float:
    return sum(entry.weight for entry in entries)


def heaviest_first(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: (not entry.placed, -entry.weight, entry.key, entry.tag))


def grouped(group: Group, members: Sequence[Entry], role: Role = Role.NAMED_GROUP, kind: int = NONE) -> Entry:
    return Entry(weight_of(members), fold(group.label), kind=kind, role=role, group=group, members=members)


def in_page_order(entries: Sequence[Entry]) -> list[Entry]:
    """Groups stand alphabetically. Tags stand in their natural order if they have one, or else by use."""
    natural = all(entry.position for entry in entries if entry.role is Role.TAG)

    def place(entry: Entry) -> tuple[int, int, int, str]:
        return entry.role, entry.position * natural, entry.tag, entry.key if entry.role is Role.NAMED_GROUP else ""

    return sorted(entries, key=place)


def fitted(entries: Sequence[Entry], slots: int, branching: int, in_range: bool = False) -> list[Entry]:
    """Return at most `slots` entries that lead to all of these."""
    if len(entries) <= slots:
        return list(entries)
    ranked = heaviest_first(entries)
    # A named page keeps half of its places for what people come for, even if that costs the rare tags a click.
    reserved = max(0 if in_range else slots // 2, sum(entry.placed for entry in ranked[:slots]))
    total, in_sight = weight_of(ranked), list(accumulate((entry.weight for entry in ranked[:slots]), initial=0))

    def clicks(shown: int) -> float:
        return (total - in_sight[shown]) * mean_depth((len(ranked) - shown) / (slots - shown), branching)

    shown = min(reversed(range(min(reserved, slots - 1), slots)), key=clicks)
    return ranked[:shown] + _ranges(ranked[shown:], slots - shown, branching)


def _ranges(entries: list[Entry], count: int, branching: int) -> list[Entry]:
    entries.sort(key=lambda entry: (entry.key, entry.tag))
    keys = [entry.key for entry in entries]
    ranges, seen = [], Counter[str]()
    for start, end in cut(keys, count, branching):
        label = range_label(keys, start, end)
        seen[label] += 1
        ends = entries[start], entries[end - 1]
        named_after = [
            tag for each in ends for tag in ([each.tag] if each.role is Role.TAG else each.group.named_after)
        ]
        group = Group(label if seen[label] == 1 else f"{label} ({seen[label]})", named_after)
        ranges.append(entries[start] if end - start == 1 else grouped(group, entries[start:end], Role.RANGE))
    return ranges
