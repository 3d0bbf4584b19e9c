"""The paper's figures 2, 3, 4 and 6, drawn for this collection."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from collection.plots import COLOURS
from directory.navigation.measures import DEGREE_BANDS, Outcome

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

COLUMNS = 3
DEEPEST_BAR = 15
PANEL = (4.0, 3.2)  # inches


def panels_size(count: int) -> tuple[float, float]:
    return PANEL[0] * min(count, COLUMNS), PANEL[1] * -(-count // COLUMNS)


def _panels(figure: "Figure", outcomes: Mapping[str, Outcome]) -> Iterator[tuple["Axes", Outcome]]:
    for place, (title, outcome) in enumerate(outcomes.items(), 1):
        axes = figure.add_subplot(-(-len(outcomes) // COLUMNS), min(len(outcomes), COLUMNS), place)
        axes.set_title(title, fontsize="medium")
        yield axes, outcome


def draw_rates(figure: "Figure", outcomes: Mapping[str, Outcome]) -> None:
    """Success and stretch by shortest path, with the overall values as dotted lines."""
    most = max(rates.stretch or 1 for each in outcomes.values() for rates in each.by_shortest_path.values())
    for axes, outcome in _panels(figure, outcomes):
        rates, overall = outcome.by_shortest_path, outcome.overall
        right = axes.twinx()
        for side, name, colour in ((axes, "success", COLOURS[0]), (right, "stretch", COLOURS[1])):
            side.plot(
                list(rates), np.array([getattr(each, name) for each in rates.values()], float), "o-", color=colour
            )
            side.axhline(getattr(overall, name) or 0, color=colour, linestyle=":")
            side.set_ylabel(name, color=colour)
        axes.set(xlabel="shortest path", ylim=(0, 1.05))
        axes.locator_params("x", integer=True, min_n_ticks=1)
        right.set_ylim(0, 1.2 * most)
        right.spines.right.set_visible(True)


def draw_density(figure: "Figure", outcomes: Mapping[str, Outcome]) -> None:
    """Where the walks go: visits by a tag's degree and its distance to the destination."""
    for axes, outcome in _panels(figure, outcomes):
        visits = np.array(outcome.density)
        degrees = DEGREE_BANDS[: len(visits) + 1]
        distances = np.arange(visits.shape[1] + 1) - 0.5
        mesh = axes.pcolormesh(distances, degrees, np.log10(np.maximum(visits, 1)), cmap="inferno", rasterized=True)
        axes.set(xlabel="distance to the destination", ylabel="degree", yscale="log")
        axes.locator_params("x", integer=True)
        _plain_numbers(axes.yaxis)
        figure.colorbar(mesh, label="log₁₀ of visits")


def draw_degrees(figure: "Figure", degrees: Mapping[str, NDArray[np.int64]]) -> None:
    """How many nodes have at least so many children or links."""
    axes = figure.add_subplot()
    for label, each in degrees.items():
        values, counts = np.unique(each[each > 0], return_counts=True)
        axes.loglog(values, np.cumsum(counts[::-1])[::-1], ".-", label=label)
    axes.set(xlabel="degree", ylabel="nodes with at least this degree")
    _plain_numbers(axes.xaxis)
    _plain_numbers(axes.yaxis)
    axes.legend()


def draw_depths(figure: "Figure", tags_by_depth: Mapping[str, Sequence[int]]) -> None:
    """How many tags lie so many clicks from the top."""
    axes = figure.add_subplot()
    width = 0.8 / len(tags_by_depth)
    for place, (label, counts) in enumerate(tags_by_depth.items()):
        shown = [*counts[:DEEPEST_BAR], sum(counts[DEEPEST_BAR:])][: len(counts)]
        axes.bar(np.arange(len(shown)) - 0.4 + place * width, shown, width, align="edge", label=label)
    depths = range(min(max(map(len, tags_by_depth.values())), DEEPEST_BAR + 1))
    axes.set_xticks(depths, [f"{depth}+" if depth == DEEPEST_BAR else str(depth) for depth in depths])
    axes.set(xlabel="clicks from the top", ylabel="tags")
    axes.legend()


def _plain_numbers(axis: Any) -> None:
    # A logarithmic axis writes its labels as formulas, which our style leaves unparsed.
    axis.set_major_formatter("{x:,.0f}")
    axis.set_minor_formatter("")
