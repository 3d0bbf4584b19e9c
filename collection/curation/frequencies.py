"""How many photos each tag has, the commonest first, laid out on logarithmic axes for an SVG."""

from dataclasses import dataclass
from math import log10

import numpy as np

from collection.index.arrays import Numbers, Strings

LEFT, RIGHT, TOP, BOTTOM = 46, 470, 14, 186
POINTS = 160


@dataclass(frozen=True)
class FrequencyPlot:
    line: str
    area: str
    ranks: list[tuple[int, str]]  # each tick's position and label
    counts: list[tuple[int, str]]
    named: list[tuple[int, int, str]]  # a few tags, to give the curve a face
    used_once: int  # per cent


def frequency_plot(tag_counts: Numbers, names: Strings) -> FrequencyPlot | None:
    tags = np.argsort(-tag_counts, kind="stable")[: np.count_nonzero(tag_counts)]
    if len(tags) < 2:
        return None
    counts = tag_counts[tags]
    most = max(counts.item(0), 10)

    def x(rank: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * log10(rank) / log10(len(tags)))

    def y(count: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * log10(count) / log10(most))

    ranks = np.unique(np.geomspace(1, len(tags), POINTS).round().astype(np.int64)).tolist()
    line = " ".join(f"{x(rank)},{y(counts.item(rank - 1))}" for rank in ranks)
    examples = sorted({round(len(tags) ** share) for share in (0, 0.3, 0.6)})
    return FrequencyPlot(
        line=line,
        area=f"{LEFT},{BOTTOM} {line} {RIGHT},{BOTTOM}",
        ranks=[(x(tick), _short(tick)) for tick in _powers_of_ten(len(tags))],
        counts=[(y(tick), _short(tick)) for tick in _powers_of_ten(most)],
        named=[(x(rank), y(counts.item(rank - 1)), names[tags[rank - 1]]) for rank in examples],
        used_once=round(100 * np.count_nonzero(counts == 1) / len(counts)),
    )


def _powers_of_ten(most: int) -> list[int]:
    return [10**power for power in range(len(str(most)))]


def _short(tick: int) -> str:
    return f"{tick // 10**6}M" if tick >= 10**6 else f"{tick // 1000}k" if tick >= 10**4 else f"{tick:,}"
