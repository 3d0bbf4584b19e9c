"""A study's results: every measure by condition, with its tests, and what people answered."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from studies.analysis.estimates import Estimate, Scale, Values, estimate, holm
from studies.analysis.omnibus import omnibus, preference_test
from studies.analysis.pairwise import Difference, Test, compare
from studies.analysis.scores import Measure, Scores, scores_of
from studies.analysis.selection import Selection
from studies.design.questionnaires import NO_PREFERENCE, PREFERENCE, PREFERENCE_TEXT
from studies.models import Condition, Question, Study
from studies.taking.itinerary import item_of


@dataclass
class Pair:
    first: Condition
    second: Condition
    difference: Difference
    p_holm: float | None = None  # among the measure's pairs
    p_holm_all: float | None = None  # among the pairs of all measures


@dataclass(frozen=True)
class Finding:
    measure: Measure
    estimates: list[tuple[Condition, Estimate]]
    overall: Test | None
    pairs: list[Pair]

    @property
    def is_ratio(self) -> bool:
        return self.measure.scale is Scale.LOG


@dataclass(frozen=True)
class Tally:
    text: str
    is_free: bool
    counts: list[tuple[str, str, int]]  # condition, answer, how often
    test: Test | None = None

    @property
    def total(self) -> int:
        return sum(count for *_, count in self.counts)


def findings_of(study: Study, selection: Selection) -> list[Finding]:
    conditions = list(study.conditions.all())
    measured = scores_of(study, selection).items()
    findings = [_finding(measure, scores, conditions, study.is_within) for measure, scores in measured]
    pairs = [pair for finding in findings for pair in finding.pairs]
    for pair, p in zip(pairs, holm([pair.difference.test.p for pair in pairs]), strict=True):
        pair.p_holm_all = p
    return findings


def samples_of(scores: Scores, conditions: Sequence[Condition], paired: bool) -> list[Values]:
    """Return each condition's scores; if paired, only of the participants who have one under all of them."""
    by_participant = [scores.get(condition.pk, {}) for condition in conditions]
    if not paired:
        return [np.array(list(each.values()), float) for each in by_participant]
    complete = sorted(set.intersection(*map(set, by_participant)))
    return [np.array([each[participant] for participant in complete], float) for each in by_participant]


def _finding(measure: Measure, scores: Scores, conditions: list[Condition], paired: bool) -> Finding:
    samples = zip(conditions, samples_of(scores, conditions, paired=False), strict=True)
    estimates = [(each, estimate(sample, measure.scale, measure.bounds)) for each, sample in samples if len(sample)]
    pairs = []
    for first, second in combinations(conditions, 2):
        one, other = samples_of(scores, (first, second), paired)
        if difference := compare(one, other, measure.scale, paired):
            pairs.append(Pair(first, second, difference))
    for pair, p in zip(pairs, holm([pair.difference.test.p for pair in pairs]), strict=True):
        pair.p_holm = p
    return Finding(measure, estimates, omnibus(samples_of(scores, conditions, paired), measure.scale, paired), pairs)


def tallies_of(study: Study, selection: Selection) -> list[Tally]:
    """Count the answers to the preference and to the researcher's own questions."""
    questions = {question.name: question for question in study.questions.all()}
    answers = selection.answers(study).filter(question__in=[PREFERENCE, *questions])
    given: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    rows = answers.order_by("condition", "number", "pk").values_list("question", "condition__name", "text")
    for name, condition, text in rows:
        given[name][condition or "", text] += 1
    tallies = []
    if votes := given.get(PREFERENCE):
        names = [condition.name for condition in study.conditions.all()]
        counts = [("", name, votes["", name]) for name in (*names, NO_PREFERENCE)]
        tallies.append(Tally(PREFERENCE_TEXT, False, counts, preference_test([votes["", name] for name in names])))
    for name, question in questions.items():
        counts = [(condition, text, count) for (condition, text), count in given[name].items()]
        if question.kind == Question.Kind.CHOICE:
            labels, conditions = item_of(question).labels, dict.fromkeys(condition for condition, _ in given[name])
            counts = [(condition, label, given[name][condition, label]) for condition in conditions for label in labels]
        if counts:
            tallies.append(Tally(question.text, question.kind == Question.Kind.TEXT, counts))
    return tallies
