"""Simulated photographers go on outings: who stood where, when, and what was in front of the camera."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from collection.sample import town
from collection.sample.scene import Scene

Numbers = NDArray[np.int64]

PHOTOS_PER_PHOTOGRAPHER = 60
PHOTOS_PER_TOWN = 3000
TOWNS_PER_REGION = 12
PHOTOS_PER_OUTING = 2.2


@dataclass(frozen=True)
class Dimension:
    """One word for each photo. Word 0 is empty: the photo has none."""

    words: tuple[str, ...]
    chosen: Numbers

    def among(self, *words: str) -> NDArray[np.bool_]:
        return np.isin(self.chosen, [self.words.index(word) for word in words])

    def tolist(self) -> list[str]:
        return [self.words[number] for number in self.chosen.tolist()]


@dataclass(frozen=True)
class Shots:
    """The truth about every photo, of which its tags tell a part."""

    photographers: int
    towns: int
    photographer: Numbers
    town: Numbers
    outing: Numbers
    bulk: NDArray[np.bool_]  # tagged all at once with the rest of its outing
    taken: NDArray[np.datetime64]
    dimensions: dict[str, Dimension]

    @property
    def model(self) -> Numbers:
        """The photo whose subject and tags each photo has: itself, or the first of a bulk."""
        return _models(self.outing, self.bulk)

    def scenes(self) -> list[Scene]:
        return list(map(Scene, *(self.dimensions[name].tolist() for name in Scene._fields)))


def simulate_shots(photos: int, random: np.random.Generator) -> Shots:
    photographers = max(3, photos // PHOTOS_PER_PHOTOGRAPHER)
    towns = max(1, photos // PHOTOS_PER_TOWN)
    outing = np.cumsum(random.random(photos) < 1 / PHOTOS_PER_OUTING, dtype=np.int64)

    def by_outing(shares: Sequence[float] | NDArray[np.float64]) -> Numbers:
        return draw(random, shares, photos + 1)[outing]

    photographer = by_outing(falling(photographers, head=4))
    at_home = by_outing((1, 1)) == 0
    home = draw(random, falling(towns, head=3), photographers)[photographer]
    place = np.where(at_home, home, by_outing(falling(towns, head=3)))
    bulk = (random.random(photographers) < 0.15)[photographer]
    model = _models(outing, bulk)

    year, month, day = by_outing(town.YEAR_SHARES), by_outing(town.MONTH_SHARES), by_outing([1] * 28)
    season = (month + 1) % 12 // 3
    weather = np.choose(season, [by_outing(shares) for shares in town.WEATHER_SHARES])
    hour = draw(random, town.HOUR_SHARES, photos)[model]
    months = (np.datetime64(town.YEARS[0], "M") + 12 * year + month).astype("datetime64[s]")
    taken = months + 86400 * day + 3600 * np.array(list(town.HOURS.values()))[hour] + random.integers(3600, size=photos)
    # Everybody changes camera once.
    cameras = draw(random, falling(len(town.CAMERAS), head=3), 2 * photographers)
    camera = cameras[2 * photographer + (year > random.integers(len(town.YEARS), size=photographers)[photographer])]
    district = by_outing(falling(len(town.DISTRICTS), head=12))

    occasion = {
        "district": (tuple(each.name for each in town.DISTRICTS), district),
        "year": (town.YEARS, year),
        "month": (town.MONTHS, month),
        "season": (town.SEASONS, season),
        "weather": (town.WEATHER, weather),
        "hour": (tuple(town.HOURS), hour),
        "camera": (town.CAMERAS, camera),
    }
    dimensions = {name: Dimension(("", *words), chosen + 1) for name, (words, chosen) in occasion.items()}
    for name, subject in _subjects(dimensions, random).items():
        dimensions[name] = Dimension(subject.words, subject.chosen[model])
    return Shots(photographers, towns, photographer, place, outing, bulk, taken, dimensions)


def falling(count: int, head: float) -> NDArray[np.float64]:
    """Return Zipf's shares; a larger `head` makes the first few more alike."""
    return 1 / (np.arange(count, dtype=np.float64) + head)


def draw(random: np.random.Generator, shares: Sequence[float] | NDArray[np.float64], size: int) -> Numbers:
    return random.choice(len(shares), size, p=np.divide(shares, np.sum(shares)))


def _models(outing: Numbers, bulk: NDArray[np.bool_]) -> Numbers:
    return np.where(bulk, np.searchsorted(outing, outing), np.arange(len(outing)))


def _subjects(occasion: dict[str, Dimension], random: np.random.Generator) -> dict[str, Dimension]:
    photos = len(occasion["district"].chosen)

    def local(kind: str, present: NDArray[np.bool_]) -> Dimension:
        offers: list[tuple[str, ...]] = [getattr(each, kind) for each in town.DISTRICTS]
        words = ("", *dict.fromkeys(word for offer in offers for word in offer))
        chosen = np.zeros(photos, np.int64)
        for district, offer in zip(town.DISTRICTS, offers, strict=True):
            if offer:
                here = np.flatnonzero(present & occasion["district"].among(district.name))
                numbers = np.array([words.index(word) for word in offer])
                chosen[here] = numbers[draw(random, falling(len(offer), head=2), len(here))]
        return Dimension(words, chosen)

    def anywhere(words: tuple[str, ...], present: NDArray[np.bool_]) -> Dimension:
        return Dimension(("", *words), (draw(random, falling(len(words), head=3), photos) + 1) * present)

    def sometimes(share: float) -> NDArray[np.bool_]:
        return random.random(photos) < share

    # A picture has one thing in front at most, and perhaps a building behind it.
    in_front = draw(random, (0.36, 0.24, 0.14, 0.26), photos)
    animal, vehicle = local("animals", in_front == 0), local("vehicles", in_front == 1)
    flower = local("flowers", (in_front == 2) & occasion["season"].among("spring", "summer"))
    empty = animal.chosen + vehicle.chosen + flower.chosen == 0
    building = local("buildings", np.where(empty, sometimes(0.88), sometimes(0.3)))
    style = anywhere(town.STYLES, sometimes(0.12))
    style.chosen[style.among("silhouette") & ~occasion["hour"].among("sunset")] = 0
    painted = (building.chosen + vehicle.chosen > 0) & style.among("", "panorama")
    return {
        "animal": animal,
        "vehicle": vehicle,
        "flower": flower,
        "building": building,
        "tree": local("trees", sometimes(0.85)),
        "colour": anywhere(town.COLOURS, painted),
        "style": style,
    }
