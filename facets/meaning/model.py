"""What is known about the tags of one index. Arrays run over tag numbers unless they say otherwise."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, StrEnum

import numpy as np
from numpy.typing import NDArray

from collection.index.arrays import Rows

PART = "meanings"  # its name among an edition's parts
NO_KIND = -1
SURE = 0.9  # the confidence from which two tags are shown as one value

Vectors = NDArray[np.float32]


class Noise(IntEnum):
    """Why a tag says nothing to a visitor."""

    NONE = 0
    PRIVATE = 1  # one person's label, in a collection of many
    AWARD = 2  # an award or a group
    MACHINE = 3  # written by a program
    FRAGMENT = 4  # a piece of a phrase
    EVERYWHERE = 5  # on nearly every photo
    EMPTY = 6  # an opinion, or a word such as "photo"; but it may be meant in earnest


class Reason(IntEnum):
    """Why two tags seem to mean the same."""

    SPELLING = 1
    PLURAL = 2
    TRANSLATION = 3
    SYNONYM = 4


class Stage(StrEnum):
    """How much the language model had to do with these meanings."""

    COMPLETE = "complete"
    PENDING = "pending"  # it is still being fetched or run
    UNAVAILABLE = "unavailable"
    OFF = "off"


@dataclass(frozen=True)
class Kinds:
    """The dimensions of a collection, by kind number."""

    titles: list[str]  # distinct: "Countries", or "rock, jazz, …" for a discovered kind without a true name
    themes: list[str]  # a broader heading such as "Places", or "" where none is known
    known: list[bool]  # from the catalogue or a curator, and not discovered
    named: list[bool]  # false where the title only lists its first tags
    title_tags: list[int]  # the tag that a discovered kind is named after, or -1
    ordered: list[bool]
    exclusive: list[bool]  # whether a photo has one of its values at most
    trust: NDArray[np.float64]  # 0 to 1: how good a facet it makes, other things being equal


@dataclass(frozen=True)
class Variants:
    """Proposals that `tags[i]` means the same as the commoner `heads[i]`. A tag stands in `tags` at most once."""

    tags: NDArray[np.int32]
    heads: NDArray[np.int32]
    confidence: NDArray[np.float32]
    reasons: NDArray[np.uint8]


@dataclass(frozen=True)
class Lineup:
    """The values that may stand in a facet, numbered by kind and then by support. A value is a group of variants."""

    members: Rows  # each value's tags, its head first
    slot_of: NDArray[np.int32]  # by tag: its place in `members.items`, or -1
    value_of_slot: NDArray[np.int32]
    kinds: NDArray[np.int32]
    merits: NDArray[np.float64]  # 0 to 1: how sure its kind is, and how widely it is used
    weights: NDArray[np.float64]  # the same, asking less use: what it counts towards the rank of its facet
    families: NDArray[np.int32]  # equal for values that may mean the same
    pinned: NDArray[np.bool_]  # whether a curator wants it shown
    crowd: bool  # whether a value should come from more than one owner
    batches: NDArray[np.int32]  # by photo, to stand in for owners where there is no crowd

    def values_of(self, tags: Sequence[int]) -> NDArray[np.intp]:
        slots = self.slot_of[list(tags)]
        return self.value_of_slot[slots[slots >= 0]].astype(np.intp)


@dataclass(frozen=True)
class Meanings:
    kinds: Kinds
    kind_of: NDArray[np.int32]  # or NO_KIND
    fit: NDArray[np.float32]  # 0 to 1: how sure its kind is
    source: NDArray[np.uint8]  # the `Source` of its kind
    position: NDArray[np.int32]  # its place in a kind with a natural order, such as months; else 0
    noise: NDArray[np.uint8]
    variants: Variants
    head_of: NDArray[np.int32]  # the commonest of its sure variants, often itself
    vector_of: NDArray[np.int32]  # its row in `vectors`, or -1
    vectors: Vectors  # of length 1, so that a dot product is a likeness
    lineup: Lineup
    stage: str
