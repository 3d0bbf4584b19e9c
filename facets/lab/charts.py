"""The paper's figures 3 and 4 as coordinates. The page draws them as SVG, so they follow every change at once."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from facets.options import Cost
from facets.paper.costs import Parameters, costs

LEFT, RIGHT, TOP, BOTTOM = 52, 388, 12, 180  # the plotting area in lab/chart.html
POINTS = 160


class Marked(NamedTuple):
    """A facet's value."""

    name: str
    count_here: int
    first: bool  # whether it is in the first facet


@dataclass(frozen=True)
class Axis:
    most: float
    start: int
    end: int
    logarithmic: bool = False

    def places(self, values: ArrayLike) -> list[float]:
        shares = np.log(values) / math.log(self.most) if self.logarithmic else np.asarray(values) / self.most
        places: list[float] = (self.start + shares * (self.end - self.start)).round(1).tolist()
        return places

    def ticks(self) -> list[tuple[float, str]]:
        if self.logarithmic:
            values = [10.0**power for power in range(int(math.log10(self.most)) + 1)]
        else:
            unit = 10.0 ** math.floor(math.log10(self.most / 5))
            step = next(unit * times for times in (1, 2, 5, 10) if self.most / (unit * times) <= 5)
            values = [step * number for number in range(int(self.most / step) + 1)]
        labels = [f"{value / 1000:g}k" if value >= 10_000 else f"{value:,g}" for value in values]
        return list(zip(self.places(values), labels, strict=True))


@dataclass(frozen=True)
class Chart:
    title: str
    x_label: str
    y_label: str
    x: Axis
    y: Axis
    line: str
    dots: list[tuple[float, float, Marked]]
    rug: str = ""  # a stroke at each frequency that some tag has
    floor: float | None = None  # the height of the minimum appearance


def frequency_chart(counts: NDArray[Any], marked: list[Marked], least: int | None) -> Chart:
    """Figure 3: how often the subset's tags occur, the commonest first."""
    ascending = np.sort(counts)
    most = max([10, int(ascending[-1]), *(each.count_here for each in marked)])
    x, y = Axis(max(10, len(counts)), LEFT, RIGHT, True), Axis(most, BOTTOM, TOP, True)
    ranks = np.unique(np.geomspace(1, len(counts), POINTS).round().astype(np.intp))
    heights = [each.count_here for each in marked]
    marked_ranks = len(counts) + 1 - np.searchsorted(ascending, heights, "right")
    dots = list(zip(x.places(marked_ranks), y.places(heights), marked, strict=True))
    line = _line(x.places(ranks), y.places(ascending[-ranks]))
    floor = y.places([least])[0] if least and least <= most else None
    return Chart("Tag frequencies", "rank of the tag", "photos", x, y, line, dots, floor=floor)


def cost_chart(counts: NDArray[Any], marked: list[Marked], parameters: Parameters, photo_count: int) -> Chart:
    """Figure 4: what a tag is worth, over the frequencies that the subset's tags have."""
    # Far enough to show a cutoff's fall, but no tag can be on more photos than there are.
    falls = parameters.cost is Cost.LOGISTIC_CUTOFF
    most = max(5, int(counts.max()), min(photo_count, 1.5 * parameters.cutoff_beta) if falls else 0)
    # The rise happens within the first few per cent, which even steps would miss.
    along = most * np.linspace(0, 1, POINTS) ** 2
    worth = costs(along, parameters)
    heights = costs(frequencies := np.array([each.count_here for each in marked]), parameters)
    x, y = Axis(most, LEFT, RIGHT), Axis(1.08 * max(1, worth.max(), heights.max(initial=0)), BOTTOM, TOP)
    dots = list(zip(x.places(frequencies), y.places(heights), marked, strict=True))
    rug = "".join(f"M{place} {BOTTOM}v-7" for place in sorted(set(map(round, x.places(np.unique(counts))))))
    return Chart("Cost curve", "photos with the tag", "worth", x, y, _line(x.places(along), y.places(worth)), dots, rug)


def _line(xs: list[float], ys: list[float]) -> str:
    return " ".join(f"{x},{y}" for x, y in zip(xs, ys, strict=True))
