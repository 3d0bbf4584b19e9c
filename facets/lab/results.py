"""What the lab's page shows of a trial."""

from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from facets.evaluation.experiment import contenders
from facets.lab.charts import Chart, Marked, cost_chart, frequency_chart
from facets.lab.forms import LabForm
from facets.lab.trial import Trial
from facets.results import Facet

MOST_VALUES = 150  # of one facet; a low minimum appearance gives thousands
MOST_COMPARED = 12


@dataclass(frozen=True)
class Card:
    facet: Facet
    values: list[tuple[str, list[str], int]]  # a tag, its variants and their count
    coverage: int  # per cent

    @property
    def unlisted(self) -> int:
        return len(self.facet.values) - len(self.values)


@dataclass(frozen=True)
class Column:
    name: str
    address: str
    chart: Chart | None
    cards: list[Card]


def results(form: LabForm) -> dict[str, Any]:
    trial = form.trial()
    shown: dict[str, Any] = {"trial": trial, "tag_count": len(trial.frequencies), "changes": _changes(trial)}
    if why := form.cleaned_data["why"]:
        shown["reasons"] = trial.explain(why)
    if form.cleaned_data["view"] == "compare":
        return shown | {"columns": _columns(form, trial), "used": asdict(trial.statement.parameters)}
    if trial.by_paper:
        program = trial.statement.program
        shown["used"] = asdict(trial.statement.parameters)
        shown["size"] = {"tags": len(program), "constraints": np.count_nonzero(program.conflicts) // 2}
    return shown | {"cards": _cards(trial, MOST_VALUES), "charts": _charts(trial)}


def _changes(trial: Trial) -> list[tuple[str, str, str]]:
    """Return the name, the site's text and the trial's text of each setting that differs. No text is the default."""
    saved, tried = trial.edition.rules.settings("facets"), trial.options.settings()
    pairs = ((name, saved.get(name, ""), tried.get(name, "")) for name in saved | tried)
    return [(name, old, new) for name, old, new in pairs if old != new]


def _cards(trial: Trial, most_values: int) -> list[Card]:
    names = trial.edition.index.tag_names
    return [
        Card(
            facet,
            [
                (names[each.tags[0]], [names[tag] for tag in each.tags[1:]], each.count)
                for each in facet.values[:most_values]
            ],
            round(100 * facet.covered / trial.subset.count),
        )
        for facet in trial.facets
    ]


def _charts(trial: Trial) -> list[Chart]:
    if not len(counts := trial.frequencies):
        return []
    names = trial.edition.index.tag_names
    # The first facet's dots come last, and so lie on top.
    marked = [
        Marked(names[value.tags[0]], value.count, facet is trial.facets[0])
        for facet in reversed(trial.facets)
        for value in facet.values[:MOST_VALUES]
    ]
    if not trial.by_paper:
        return [frequency_chart(counts, marked, trial.options.min_appearance)]
    parameters = trial.statement.parameters
    return [
        frequency_chart(counts, marked, parameters.min_appearance),
        cost_chart(counts, marked, parameters, trial.subset.count),
    ]


def _columns(form: LabForm, trial: Trial) -> list[Column]:
    columns = []
    for name, options in contenders(trial.options).items():
        rival = replace(trial, options=options)
        address = form.address(view="facets", why="", method=options.method, cost=options.cost)
        charts = _charts(rival)
        columns.append(Column(name, address, charts[-1] if charts else None, _cards(rival, MOST_COMPARED)))
    return columns
