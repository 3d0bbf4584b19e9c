"""Draw tasks from a collection. The same seed on the same collection gives the same tasks."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import TypeVar

import numpy as np

from collection.errors import Refused
from collection.index.view import Index
from collection.query import Query
from facets.meaning.model import Meanings

T = TypeVar("T")

CANDIDATES = 3000  # photos looked at
TAGS_TO_FIND_BY = 3
FEW_TO_COLLECT = range(4, 13)
TAGS_TRIED = 6


@dataclass(frozen=True)
class Drawn:
    difficulty: float  # only to compare tasks of one kind
    photo: int | None = None  # a ref
    tags: tuple[str, ...] = ()

    @property
    def query(self) -> str:
        return str(Query(tuple((tag,) for tag in self.tags)))


def draw_photos(index: Index, wanted: int, seed: int) -> list[Drawn]:
    """Draw photos that have a picture and, if there are enough such, several tags that other photos share."""
    rich: list[Drawn] = []
    poor: list[Drawn] = []
    for number in _candidates(index, seed):
        photo, tags = index.photo(number), _shared_tags(index, number)
        if photo.image and tags:
            # Even the most telling tag leaves this many photos to look through.
            drawn = Drawn(float(index.tag_counts[tags[-1]]), photo=photo.ref)
            (rich if len(tags) >= TAGS_TO_FIND_BY else poor).append(drawn)
        if len(rich) >= wanted:
            break
    return _enough((rich + poor)[:wanted], wanted, "photos with a picture and a shared tag")


def draw_queries(index: Index, wanted: int, seed: int, unfit: Iterable[int] = ()) -> list[Drawn]:
    """Draw queries of two tags that a handful of photos fit. No tag serves twice, so that no task teaches another."""
    return _enough(
        list(islice(_queries(index, seed, set(unfit)), wanted)), wanted, "pairs of tags that 4 to 12 photos share"
    )


def deal(drawn: Sequence[Drawn], sets: int) -> list[list[Drawn]]:
    """Deal tasks from easy to hard, back and forth, so that the sets are about equally hard."""
    hands: list[list[Drawn]] = [[] for _ in range(sets)]
    for rank, task in enumerate(sorted(drawn, key=lambda task: task.difficulty)):
        lap, seat = divmod(rank, sets)
        hands[~seat if lap % 2 else seat].append(task)
    return hands


def unfit_tags(meanings: Meanings) -> list[int]:
    """Return noise, and tags with variants: the default facets join those, and would be marked wrong for it."""
    variants = np.flatnonzero(meanings.head_of != np.arange(len(meanings.head_of)))
    unfit: list[int] = np.concatenate([variants, meanings.head_of[variants], np.flatnonzero(meanings.noise)]).tolist()
    return unfit


def _queries(index: Index, seed: int, used: set[int]) -> Iterator[Drawn]:
    for number in _candidates(index, seed + 1):
        tags = [tag for tag in _shared_tags(index, number) if tag not in used][:TAGS_TRIED]
        for place, broad in enumerate(tags):
            within, others = index.with_any([broad]), tags[place + 1 :]
            counts = within.count_any([other] for other in others).tolist()
            # Each tag must narrow the other, or one of the two is idle.
            fitting = [
                (other, count)
                for other, count in zip(others, counts, strict=True)
                if count in FEW_TO_COLLECT and count < min(within.count, index.tag_counts[other])
            ]
            if fitting:
                narrow, count = fitting[0]
                used |= {broad, narrow}
                yield Drawn(count, tags=(index.tag_names[broad], index.tag_names[narrow]))
                break


def _candidates(index: Index, seed: int) -> list[int]:
    # This generator's stream is frozen, so that every numpy draws the same.
    order: list[int] = np.random.RandomState(seed).permutation(index.everything.photos())[:CANDIDATES].tolist()
    return order


def _shared_tags(index: Index, photo: int) -> list[int]:
    """Return the photo's tags that some other photos have, but not all; the commonest first."""
    return [tag for tag in index.tags_of(photo) if 1 < index.tag_counts[tag] < index.everything.count]


def _enough(drawn: list[T], wanted: int, what: str) -> list[T]:
    if len(drawn) < wanted:
        raise Refused(f"The tasks need {wanted} {what}, and only {len(drawn)} were found in the collection.")
    return drawn
