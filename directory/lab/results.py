"""A finished trial, as the lab's table and plots."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from directory.navigation.measures import Outcome, Rates
from directory.navigation.plots import draw_density, draw_depths, draw_rates, panels_size

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Column = dict[str, Any]

# Each figure's name, what it means, and how it is written.
FIGURES = {
    "success": ("Success", "simulated searches between rare tags that arrive", "{:.1%}"),
    "hops": ("Clicks", "that such a search takes", "{:.2f}"),
    "stretch": ("Stretch", "those clicks over the shortest path through shared photos", "{:.2f}"),
    "depth_in_use": ("Depth in use", "clicks from the top to a tag, weighed by its photos", "{:.2f}"),
    "deepest": ("Deepest", "clicks from the top to the farthest tag", "{:,}"),
    "true_crumbs": ("True breadcrumbs", "tags above a tag that are on a quarter of its photos", "{:.0%}"),
    "nested": ("Nested", "tags of five photos or more that stand under a tag", "{:.0%}"),
    "widest": ("Widest", "subcategories on one page", "{:,}"),
    "groups": ("Groups", "categories that are not tags", "{:,}"),
}


def outcome_of(column: Column) -> Outcome:
    """Read back an outcome that a job has stored as JSON."""
    stored = column["outcome"]
    by_length = {int(length): Rates(*rates) for length, rates in stored["by_shortest_path"].items()}
    read = {"overall": Rates(*stored["overall"]), "by_shortest_path": dict(sorted(by_length.items()))}
    return Outcome(**stored | read)


def figures_of(column: Column) -> dict[str, str]:
    values = column["shape"] | {"deepest": max(len(column["shape"]["tags_by_depth"]) - 1, 0)}
    values |= outcome_of(column).overall._asdict() if "outcome" in column else {}
    return {
        name: "–" if values.get(name) is None else form.format(values[name]) for name, (*_, form) in FIGURES.items()
    }


def comparison(columns: Sequence[Column]) -> list[tuple[str, str, list[str]]]:
    figures = list(map(figures_of, columns))
    return [(title, meaning, [each[name] for each in figures]) for name, (title, meaning, _) in FIGURES.items()]


def drawing(name: str, columns: Sequence[Column]) -> tuple[tuple[float, float], Callable[["Figure"], None]] | None:
    """Return the plot's size and what draws it, if the trial has such a plot."""
    if name == "depths":
        depths = {column["title"]: column["shape"]["tags_by_depth"] for column in columns}
        return (8.0, 2.6), lambda figure: draw_depths(figure, depths)
    outcomes = {column["title"]: outcome_of(column) for column in columns if "outcome" in column}
    draw = {"rates": draw_rates, "density": draw_density}.get(name)
    return (panels_size(len(outcomes)), lambda figure: draw(figure, outcomes)) if draw and outcomes else None
