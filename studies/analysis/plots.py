"""A measure by condition: a dot for each participant, and the mean with its interval."""

import textwrap
from collections.abc import Sequence

import numpy as np
from django.http import HttpResponse

from collection.plots import COLOURS, figure, svg_response
from studies.analysis.estimates import Scale, estimate
from studies.analysis.scores import Measure, Scores
from studies.models import Condition

MOST_DOTS = 300  # a condition
JITTER = 0.13


def plot(measure: Measure, scores: Scores, conditions: Sequence[Condition]) -> HttpResponse:
    from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

    scatter, is_log = np.random.RandomState(0), measure.scale is Scale.LOG
    with figure(4.6, 1.0 + 0.62 * len(conditions)) as drawn:
        axes = drawn.subplots()
        for row, condition in enumerate(conditions):
            if not (values := np.array(list(scores.get(condition.pk, {}).values()))).size:
                continue
            colour, found = COLOURS[row % len(COLOURS)], estimate(values, measure.scale, measure.bounds)
            dots = scatter.permutation(np.exp(values) if is_log else values)[:MOST_DOTS]
            heights = row + 0.17 + scatter.uniform(-JITTER, JITTER, len(dots))
            axes.plot(dots, heights, "o", color=colour, alpha=0.4, markersize=3.5, markeredgewidth=0, clip_on=False)
            axes.plot(found.interval or [], [row - 0.17] * len(found.interval or []), color=colour, linewidth=2)
            axes.plot(found.mean, row - 0.17, "D", color=colour, markersize=6, clip_on=False)
        axes.set_yticks(range(len(conditions)), [textwrap.fill(condition.name, 16) for condition in conditions])
        axes.set(ylim=(len(conditions) - 0.5, -0.5), xlabel=f"{measure.title} (seconds)" if is_log else measure.title)
        axes.tick_params(axis="y", length=0, pad=8)
        axes.spines["left"].set_visible(False)
        if is_log:
            axes.set_xscale("log")
            axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
            axes.xaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
            axes.xaxis.set_minor_formatter(NullFormatter())
        else:
            low, high = (bound if np.isfinite(bound) else None for bound in measure.bounds)
            axes.set_xlim(low, high)
        return svg_response(drawn)
