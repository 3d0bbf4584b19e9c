"""The simulator's results as tables."""

from collections.abc import Iterator, Sequence

from directory.navigation.experiment import Trial
from directory.navigation.measures import CORES, DEGREE_BANDS, Rates

Table = list[Sequence[object]]  # its first row is the header


def _percent(share: float) -> str:
    # Neither end may be reached by rounding: "100.0%" says that no walk failed.
    return f"{min(max(share, 0.001), 0.999) if 0 < share < 1 else share:.1%}"


def _shown(rates: Rates) -> list[str]:
    return [_percent(rates.success), *("-" if mean is None else f"{mean:.2f}" for mean in (rates.hops, rates.stretch))]


def summary(trials: Sequence[Trial]) -> Table:
    table: Table = [["hierarchy", "limits", "success", "hops", "stretch", "root", *(f"top {core}%" for core in CORES)]]
    for trial in trials:
        visits = map(_percent, [trial.outcome.root_visits, *trial.outcome.core_visits.values()])
        table.append([trial.hierarchy, trial.limits, *_shown(trial.outcome.overall), *visits])
    return table


def by_shortest_path(trials: Sequence[Trial]) -> Table:
    table: Table = [["hierarchy", "limits", "shortest path", "pairs", "success", "hops", "stretch"]]
    for trial in trials:
        for length, rates in trial.outcome.by_shortest_path.items():
            table.append([trial.hierarchy, trial.limits, length, f"{rates.pairs:,}", *_shown(rates)])
    return table


def aligned(table: Table) -> str:
    """Write a table in Markdown, with its columns lined up for a terminal."""
    header, *rows = [[str(cell) for cell in row] for row in table]
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    lines = [header, ["-" * width for width in widths], *rows]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def csv_tables(trials: Sequence[Trial]) -> dict[str, Table]:
    """Return the unrounded figures, by file name."""
    names = ["hierarchy", "limits"]
    return {
        "summary.csv": [[*names, *Rates._fields, "root_visits", *(f"top_{core}_visits" for core in CORES)]]
        + [
            [t.hierarchy, t.limits, *t.outcome.overall, t.outcome.root_visits, *t.outcome.core_visits.values()]
            for t in trials
        ],
        "by-shortest-path.csv": [[*names, "shortest_path", *Rates._fields]]
        + [
            [trial.hierarchy, trial.limits, length, *rates]
            for trial in trials
            for length, rates in trial.outcome.by_shortest_path.items()
        ],
        "density.csv": [[*names, "degree_from", "distance", "visits"]]
        + [[trial.hierarchy, trial.limits, *cell] for trial in trials for cell in _density_cells(trial)],
    }


def _density_cells(trial: Trial) -> Iterator[tuple[int, int, int]]:
    for degree, row in zip(DEGREE_BANDS.tolist(), trial.outcome.density, strict=False):
        yield from ((degree, distance, visits) for distance, visits in enumerate(row) if visits)
