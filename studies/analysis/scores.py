"""One score for each participant under each condition, as one person's trials are not independent."""

import math
from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Avg, Case, Q, When
from django.db.models.functions import Greatest, Ln

from studies.analysis.estimates import UNBOUNDED, Interval, Scale
from studies.analysis.selection import Selection
from studies.design.questionnaires import EASE, SUS_SCORE
from studies.models import Question, Study, Trial
from studies.taking.itinerary import item_of

Scores = dict[int, dict[int, float]]  # by condition, then by participant
COUNT = (0, math.inf)
SHORTEST = 0.001  # seconds


@dataclass(frozen=True)
class Measure:
    name: str
    title: str
    scale: Scale
    bounds: Interval = UNBOUNDED
    note: str = ""


TRIAL_MEASURES = {
    Measure("success", "Success", Scale.SHARE, (0, 1), "Share of tasks solved."): Avg(
        Case(When(success=True, then=1.0), When(success=False, then=0.0))
    ),
    Measure("time", "Time", Scale.LOG, note="Seconds a task, solved or not; geometric mean."): Avg(
        Ln(Greatest("seconds", SHORTEST))
    ),
    Measure("time_to_success", "Time to success", Scale.LOG, note="Seconds a solved task; geometric mean."): Avg(
        Ln(Greatest("seconds", SHORTEST)), filter=Q(success=True)
    ),
    Measure("clicks", "Clicks", Scale.ORDINAL, COUNT, "Actions a task, searches and Back included."): Avg("clicks"),
    Measure("backtracks", "Backtracks", Scale.ORDINAL, COUNT, "Back, removed filters and returns, a task."): Avg(
        "backtracks"
    ),
    Measure("dead_ends", "Dead ends", Scale.ORDINAL, COUNT, "Pages with no results, a task."): Avg("dead_ends"),
    Measure("precision", "Precision", Scale.SHARE, (0, 1), "Share of the collected photos that fit."): Avg("precision"),
    Measure("recall", "Recall", Scale.SHARE, (0, 1), "Share of the fitting photos collected."): Avg("recall"),
}
RATINGS = (
    Measure(EASE.name, "Ease", Scale.ORDINAL, (1, 7), "From 1, very difficult, to 7, very easy."),
    Measure(SUS_SCORE, "SUS", Scale.INTERVAL, (0, 100), "System Usability Scale, from 0 to 100."),
)


def scores_of(study: Study, selection: Selection, only: str = "") -> dict[Measure, Scores]:
    """Return the measures that there are data for, or only the one named, in the order in which they are shown."""
    measured = [measure for measure in TRIAL_MEASURES if only in ("", measure.name)]
    rated = {measure.name: measure for measure in (*RATINGS, *_own_measures(study)) if only in ("", measure.name)}
    scores: dict[Measure, Scores] = {measure: defaultdict(dict) for measure in (*measured, *rated.values())}
    trials = Trial.objects.filter(participant__in=selection.participants(study), task__in=selection.tasks(study))
    ended = trials.filter(ended__isnull=False).exclude(outcome=Trial.Outcome.VOID).order_by()
    means = {f"mean_{measure.name}": TRIAL_MEASURES[measure] for measure in measured}
    for condition, participant, *values in (
        ended.values_list("condition", "participant").annotate(**means) if means else ()
    ):
        for measure, value in zip(measured, values, strict=True):
            if value is not None:
                scores[measure][condition][participant] = float(value)
    ratings = selection.answers(study).filter(question__in=rated, condition__isnull=False, number__isnull=False)
    by_participant = ratings.values_list("question", "condition", "participant")
    for name, condition, participant, mean in by_participant.annotate(Avg("number")):
        scores[rated[name]][condition][participant] = mean
    return {measure: dict(found) for measure, found in scores.items() if found}


def _own_measures(study: Study) -> list[Measure]:
    """Return the researcher's questions whose answers are numbers that a condition can have affected."""
    measures = []
    for question in study.questions.exclude(moment=Question.Moment.START):
        if question.kind in (Question.Kind.SCALE, Question.Kind.NUMBER):
            bounds = (1, len(item_of(question).labels)) if question.kind == Question.Kind.SCALE else UNBOUNDED
            measures.append(Measure(question.name, question.name, Scale.ORDINAL, bounds, question.text))
    return measures
