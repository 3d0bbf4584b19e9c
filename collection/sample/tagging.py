"""How simulated photographers tag: a part of the truth, their own habits, and a long tail."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from collection.sample import names
from collection.sample.outings import TOWNS_PER_REGION, Numbers, Shots, draw, falling
from collection.sample.town import DISTRICTS

# How often each dimension is told. What describes the occasion is a habit: some always tell it, some never.
OCCASION_SHARES = {"district": 0.75, "year": 0.6, "season": 0.6, "camera": 0.5, "month": 0.12}
WEATHER_SHARE = 0.55
PICTURE_SHARES = {"hour": 0.55, "colour": 0.6, "tree": 0.25, "style": 0.9}
NOUN_SHARES = {"building": 0.92, "animal": 0.95, "vehicle": 0.92, "flower": 0.95}
BROADER = {"building": "architecture", "animal": "animal", "vehicle": "transport", "flower": "flower"}
TAIL_TAGS_PER_PHOTO = 5.6
PASTIMES_PER_TOWN = 5
_RANKS = 1 << 24


@dataclass(frozen=True)
class Taggings:
    """The tags of photo `n` are the `words` that `items[starts[n]:starts[n + 1]]` number."""

    words: list[str]
    starts: Numbers
    items: Numbers


class _Tagger:
    def __init__(self, shots: Shots, random: np.random.Generator) -> None:
        self.shots, self.random = shots, random
        self.photos = len(shots.outing)
        self.numbers: dict[str, int] = {}
        self.pairs: list[Numbers] = []

    def sometimes(self, share: float | NDArray[np.float64]) -> NDArray[np.bool_]:
        return self.random.random(self.photos) < share

    def habit(self, share: float) -> NDArray[np.bool_]:
        """Choose photos so that most photographers are nearly always in, or nearly never."""
        leaning = self.random.beta(1.5 * share, 1.5 * (1 - share), self.shots.photographers)
        return self.sometimes(leaning[self.shots.photographer])

    def number(self, words: Iterable[str]) -> Numbers:
        return np.array([self.numbers.setdefault(word, len(self.numbers)) for word in words], np.int64)

    def add(self, photos: Numbers, codes: Numbers, word: Callable[[int], str]) -> None:
        """Give each of the photos the word for its code. Only codes in use are spelled out."""
        used, positions = np.unique(codes, return_inverse=True)
        self.pairs.append(photos << 32 | self.number(map(word, used.tolist()))[positions])

    def add_where(self, told: NDArray[np.bool_], codes: Numbers, word: Callable[[int], str]) -> None:
        self.add(np.flatnonzero(told), codes[told], word)

    def tell(self, name: str, told: NDArray[np.bool_], spell: Callable[[str], str] = str) -> None:
        dimension = self.shots.dimensions[name]
        self.add_where(told & (dimension.chosen > 0), dimension.chosen, lambda code: spell(dimension.words[code]))

    def several(self, expected: NDArray[np.floating]) -> Numbers:
        """Return each photo's number, about as many times as expected."""
        return np.repeat(np.arange(self.photos), self.random.poisson(expected))

    def ranks(self, count: int, head: float, steepness: float) -> Numbers:
        """Draw from a vocabulary without end, by Zipf and Mandelbrot's law."""
        return (head * self.random.pareto(steepness, count) % _RANKS).astype(np.int64)


def tag_shots(shots: Shots, random: np.random.Generator) -> Taggings:
    tagger = _Tagger(shots, random)
    _tell_truth(tagger)
    _follow_habits(tagger)
    _add_tail(tagger)
    pairs = np.sort(np.concatenate(tagger.pairs))
    pairs = pairs[np.diff(pairs, prepend=-1) != 0]
    own = np.searchsorted(pairs >> 32, np.arange(tagger.photos + 1))
    model = shots.model
    lengths = np.diff(own)[model]
    starts = np.concatenate([[0], np.cumsum(lengths)])
    positions = np.repeat(own[model] - starts[:-1], lengths) + np.arange(starts[-1])
    return Taggings(list(tagger.numbers), starts, pairs[positions] & 0xFFFFFFFF)


def _tell_truth(tagger: _Tagger) -> None:
    in_plural = tagger.habit(0.12)
    for name, share in NOUN_SHARES.items():
        told = tagger.sometimes(share)
        tagger.tell(name, told & ~in_plural)
        tagger.tell(name, told & in_plural, names.plural)
    for name, broader in BROADER.items():
        told = tagger.habit(0.25) & (tagger.shots.dimensions[name].chosen > 0)
        tagger.pairs.append(np.flatnonzero(told) << 32 | tagger.number([broader]))
    shots = tagger.shots
    sunny_night = shots.dimensions["weather"].among("sunshine") & shots.dimensions["hour"].among("dusk", "night")
    tagger.tell("weather", tagger.sometimes(WEATHER_SHARE) & ~sunny_night)
    for name, share in PICTURE_SHARES.items():
        tagger.tell(name, tagger.sometimes(share))
    for name, share in OCCASION_SHARES.items():
        tagger.tell(name, tagger.habit(share))
    tagger.add_where(tagger.habit(0.5), shots.town, names.town_name)
    if shots.towns > 1:
        regions = -(-shots.towns // TOWNS_PER_REGION)
        tagger.add_where(tagger.habit(0.4), shots.town % regions, names.region_name)


def _follow_habits(tagger: _Tagger) -> None:
    shots, random = tagger.shots, tagger.random
    kinds = len(names.PRIVATE)
    private = shots.photographer * kinds + random.integers(kinds, size=shots.photographers)[shots.photographer]
    tagger.add_where(tagger.habit(0.2), private, lambda code: names.private_word(*divmod(code, kinds)))
    winners = tagger.several(2.5 * (tagger.habit(0.15) & tagger.sometimes(0.3)))
    tagger.add(winners, draw(random, falling(len(names.AWARDS), head=2), len(winners)), names.AWARDS.__getitem__)


def _add_tail(tagger: _Tagger) -> None:
    shots, random = tagger.shots, tagger.random
    wordiness = random.gamma(2, size=shots.photographers)[shots.photographer] * np.where(shots.bulk, 1.6, 1)
    wordiness *= random.gamma(2.5, size=tagger.photos + 1)[shots.outing]
    wordiness *= TAIL_TAGS_PER_PHOTO * tagger.photos / max(wordiness.sum(), 1)

    # One town has few words beyond its own. Many towns bring many pastimes, each with its jargon.
    jargon_share = 0.5 * (1 - 1 / shots.towns)
    pastimes = PASTIMES_PER_TOWN * shots.towns
    pastime = draw(random, falling(pastimes, head=8), tagger.photos + 1)[shots.outing]
    photos = tagger.several(jargon_share * wordiness)
    codes = tagger.ranks(len(photos), head=22, steepness=2) * pastimes + pastime[photos]
    tagger.add(photos, len(names.GENERAL) + codes, names.general_word)

    photos = tagger.several(0.35 * (1 - jargon_share) * wordiness)
    tagger.add(photos, tagger.ranks(len(photos), head=60, steepness=2.6), names.general_word)

    topics = shots.towns * len(DISTRICTS)
    topic = shots.town * len(DISTRICTS) + shots.dimensions["district"].chosen - 1
    photos = tagger.several(0.65 * (1 - jargon_share) * wordiness)
    codes = topic[photos] * _RANKS + tagger.ranks(len(photos), head=26, steepness=1.7)
    tagger.add(photos, codes, lambda code: names.local_word(*divmod(code, _RANKS), topics))
