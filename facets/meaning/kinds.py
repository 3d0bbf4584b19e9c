"""Number the kinds that a collection has, and title them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from collection.index.arrays import Numbers
from collection.text import tag_key
from facets.meaning.catalogue import Catalogue, Kind
from facets.meaning.discovery import Discovery
from facets.meaning.model import NO_KIND, Kinds
from facets.meaning.senses import Sense, Source

FEW = 16  # values, below which sister kinds share one facet
LOOSE, VAGUE = 0.5, 0.2  # the trust in such kinds
MORE = ", …"


def listing_title(names: Iterable[str]) -> str:
    """Return the honest title of a kind that has no true name."""
    return ", ".join(names) + MORE


class Entry(NamedTuple):
    kind: Kind
    known: bool = True
    named: bool = True
    title_tag: int = -1
    trust: float = 1.0


class Register:
    """The kinds found so far, and the kind of each studied tag."""

    def __init__(self, size: int) -> None:
        self.entries: list[Entry] = []
        self.numbers: dict[str, int] = {}
        self.kind_of = np.full(size, NO_KIND, np.int32)
        self.fit = np.zeros(size, np.float32)
        self.source = np.zeros(size, np.uint8)
        self.position = np.zeros(size, np.int32)

    def number(self, entry: Entry) -> int:
        number = self.numbers.setdefault(tag_key(entry.kind.title), len(self.entries))
        if number == len(self.entries):
            self.entries.append(entry)
        return number

    def add_known(self, senses: Sequence[Sense | None], heads: Numbers, catalogue: Catalogue) -> None:
        found = [(row, sense) for row, sense in enumerate(senses) if sense and heads[row] == row]
        sisters = Counter(catalogue.kinds[sense.kind].broader for _, sense in found)
        curated = {sense.kind for _, sense in found if sense.source is Source.CURATOR}
        present = {title: catalogue.kinds[title] for _, sense in found for title in [sense.kind]}
        split = Counter(kind.broader for kind in present.values())
        numbers = {}
        for title, kind in present.items():
            if kind.broader and sisters[kind.broader] < FEW and split[kind.broader] > 1 and title not in curated:
                kind = Kind(kind.broader, kind.theme)
            numbers[title] = self.number(Entry(kind, trust=VAGUE if kind.vague else LOOSE if kind.loose else 1.0))
        for row, sense in found:
            self.kind_of[row], self.fit[row] = numbers[sense.kind], sense.belief
            self.source[row], self.position[row] = sense.source, sense.position

    def add_discovered(self, discovery: Discovery, first_names: list[str], title_tag: int, trust: float) -> None:
        title = discovery.name[:1].upper() + discovery.name[1:] or listing_title(first_names)
        number = self.number(Entry(Kind(title), False, bool(discovery.name), title_tag, trust))
        self.kind_of[discovery.rows], self.fit[discovery.rows] = number, discovery.fits
        self.source[discovery.rows] = Source.DISCOVERY

    def place(self, row: int, number: int) -> None:
        self.kind_of[row], self.fit[row], self.source[row] = number, 1, Source.CURATOR

    def kinds(self) -> Kinds:
        entries = self.entries
        return Kinds(
            titles=[entry.kind.title for entry in entries],
            themes=[entry.kind.theme for entry in entries],
            known=[entry.known for entry in entries],
            named=[entry.named for entry in entries],
            title_tags=[entry.title_tag for entry in entries],
            ordered=[entry.kind.ordered for entry in entries],
            exclusive=[entry.kind.exclusive for entry in entries],
            trust=np.array([entry.trust for entry in entries], np.float64),
        )


def first_listed(title: str) -> list[str]:
    """Return what the first tag of a listing title may be, the longest first: a tag can hold a comma itself."""
    for ending in (MORE, ", ..."):
        if title.endswith(ending):
            pieces = title.removesuffix(ending).split(", ")
            return [", ".join(pieces[:end]) for end in range(len(pieces), 0, -1)]
    return []
