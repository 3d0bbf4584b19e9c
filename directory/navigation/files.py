"""The simulator's results as a folder of CSV files and plots."""

import io
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from collection.errors import Refused
from collection.plots import figure
from collection.spreadsheets import write_csv, write_whole
from directory.building.network import Network
from directory.navigation import plots
from directory.navigation.experiment import Trial
from directory.navigation.report import csv_tables

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def write_results(folder: Path, trials: Sequence[Trial], network: Network) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refused(f"{folder}: {error.strerror}.") from error
    for name, (header, *rows) in csv_tables(trials).items():
        write_csv(folder / name, list(map(str, header)), rows)
    outcomes = {f"{trial.hierarchy}, {trial.limits}": trial.outcome for trial in trials}
    size = plots.panels_size(len(outcomes))
    _write_plot(folder / "success-and-stretch.svg", plots.draw_rates, outcomes, size)
    _write_plot(folder / "density.svg", plots.draw_density, outcomes, size)
    degrees = {"links in the network": network.degrees}
    degrees |= {f"children, {trial.hierarchy}": trial.children for trial in trials}
    _write_plot(folder / "degrees.svg", plots.draw_degrees, degrees, (6.4, 4.2))


def _write_plot(path: Path, draw: Callable[["Figure", Any], None], data: object, size: tuple[float, float]) -> None:
    svg = io.BytesIO()
    with figure(*size) as drawn:
        draw(drawn, data)
        drawn.savefig(svg, format="svg", metadata={"Date": None})
    write_whole(path, [svg.getvalue()])
