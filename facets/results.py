"""What mining gives, whichever the method."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Value:
    """One choice in a facet: a tag, then the variants that surely mean the same."""

    tags: tuple[int, ...]
    count: int  # exactly the subset's photos that carry any of the tags


@dataclass(frozen=True, slots=True)
class Facet:
    title: str
    values: tuple[Value, ...]  # in the order to show; a page folds the later ones into "show more"
    covered: int  # the subset's photos under any value
    proven: bool  # whether the solver proved that no choice of values is worth more
    overlapping: tuple[Value, ...] = ()  # common values of its kind that share too many photos with those chosen
