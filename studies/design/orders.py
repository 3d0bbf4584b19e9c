"""Which conditions and task sets each place in a study gets, and in which order."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Block(NamedTuple):
    """A stretch under one condition. Conditions and sets are numbered from 0."""

    condition: int
    sets: tuple[int, ...]


def balanced_latin_square(size: int) -> list[list[int]]:
    """Return a Williams design: each item stands in each position, and right after each other item, equally often.

    One square does that for an even size. An odd size needs its mirror image too, so three items give six orders.
    """
    zigzag = [(step + 1) // 2 if step % 2 else -(step // 2) for step in range(size)]
    rows = [[(item + shift) % size for item in zigzag] for shift in range(size)]
    return rows + [row[::-1] for row in rows] if size % 2 and size > 1 else rows


def shuffled(items: Iterable[T], *seed: object) -> list[T]:
    """Shuffle by hashes, which unlike a random generator's methods stay the same from release to release."""
    ranked = sorted(enumerate(items), key=lambda pair: hashlib.sha256(repr((seed, pair[0])).encode()).digest())
    return [item for _, item in ranked]


@dataclass(frozen=True)
class Schedule:
    """Places count from 1 and come in rounds. A round uses each order once, at random; the sets turn once a round."""

    conditions: int
    sets: int
    within: bool
    seed: int

    @property
    def orders(self) -> list[list[int]]:
        return balanced_latin_square(self.conditions) if self.within else [[each] for each in range(self.conditions)]

    @property
    def round(self) -> int:
        """After so many places, every condition has met every position and every set equally often."""
        return len(self.orders)

    @property
    def cycle(self) -> int:
        """After so many places, every order of conditions has met every turn of the sets."""
        return self.round * max(self.sets, 1)

    def blocks(self, place: int) -> list[Block]:
        turn, slot = divmod(place - 1, self.round)
        order = shuffled(self.orders, self.seed, turn)[slot]
        sets = tuple((turn + each) % self.sets for each in range(self.sets))
        if not self.within:
            return [Block(order[0], sets)]
        return [Block(condition, sets[position : position + 1]) for position, condition in enumerate(order)]

    def free_place(self, taken: set[int], like: int | None = None) -> int:
        """Return the first free place or, for someone who has had the place `like`, the first with its blocks."""
        free = (place for place in count(1) if place not in taken)
        return next(place for place in free if like is None or self.blocks(place) == self.blocks(like))
