"""Draw tasks from a collection. The same seed on the same collection gives the same tasks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from browser.results import most_counted
from collection.errors import Refused
from collection.index.view import Index
from collection.query import Query
from facets.meaning.model import Meanings

T = TypeVar("T")

CANDIDATES = 3000  # photos looked at
TAGS_TO_FIND_BY = 3
FEW_TO_COLLECT = range(4, 13)
OFFERED = 40  # of a subset's commonest tags
MOST_TAGS = 5
WALKS_A_QUERY = 20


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
    """Draw queries that a handful of photos fit. If it can be helped no tag serves twice, as people learn."""
    random, banned, used = np.random.RandomState(seed), set(unfit), set[int]()
    drawn: dict[frozenset[int], Drawn] = {}
    for _ in range(WALKS_A_QUERY * wanted):
        tags, count = _walk(index, random, banned, used)
        if count in FEW_TO_COLLECT and len(tags) > 1:
            used.update(tags)
            # Each tag is a step, and each photo a click.
            drawn[frozenset(tags)] = Drawn(len(tags) + count / FEW_TO_COLLECT.stop, tags=_names(index, tags))
        if len(drawn) == wanted:
            break
    return _enough(list(drawn.values()), wanted, "sets of common tags that 4 to 12 photos share")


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


def _walk(index: Index, random: np.random.RandomState, banned: set[int], used: set[int]) -> tuple[list[int], int]:
    """Narrow down by tags that a page would offer. A rare tag is on no page, and only a search could reach it."""
    tags: list[int] = []
    subset = index.everything
    while len(tags) < MOST_TAGS and (not tags or subset.count > FEW_TO_COLLECT[-1]):
        counts = subset.tag_counts()
        offered = most_counted(counts, np.flatnonzero((counts >= FEW_TO_COLLECT[0]) & (counts < subset.count)), OFFERED)
        fit = [tag for tag in offered if tag not in banned and (tags or counts[tag] > FEW_TO_COLLECT[-1])]
        if not (fresh := [tag for tag in fit if tag not in used] or fit):
            break
        last = [tag for tag in fresh if counts[tag] in FEW_TO_COLLECT]
        tags.append(int(random.choice(last or fresh)))
        subset = index.select(Query(tuple((name,) for name in _names(index, tags))))
    return tags, subset.count


def _names(index: Index, tags: list[int]) -> tuple[str, ...]:
    return tuple(index.tag_names[tag] for tag in tags)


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
