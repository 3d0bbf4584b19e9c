"""The steps that a participant takes, and the questions asked at each."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from django.contrib.humanize.templatetags.humanize import ordinal

from studies.design.conditions import describe
from studies.design.questionnaires import AGREEMENT, EASE, NO_PREFERENCE, PREFERENCE, PREFERENCE_TEXT, SUS, Item
from studies.design.schedule import Plan
from studies.models import Condition, Participant, Question, Study, Trial


class Stage(StrEnum):
    """The four at which questions are asked have the values of `Question.Moment`."""

    START = "start"
    INTRODUCTION = "introduction"
    TRIAL = "trial"
    AFTER_TASK = "task"
    AFTER_CONDITION = "condition"
    END = "end"


class Step(NamedTuple):
    stage: str
    block: int = 0
    trial: int = 0  # its position


def lay_out(plan: Plan, place: int) -> tuple[list[Step], list[Trial]]:
    """Return a place's steps and its unsaved trials. A questionnaire without questions is no step."""
    study, steps, trials = plan.study, [Step(Stage.START)], list[Trial]()
    for block, (condition, sets) in enumerate(plan.blocks(place), 1):
        steps.append(Step(Stage.INTRODUCTION, block))
        for task in plan.tasks_in(sets, place, block):
            trials.append(Trial(position=len(trials) + 1, block=block, condition=condition, task=task))
            steps.append(Step(Stage.TRIAL, block, len(trials)))
            steps += [] if task.practice else [Step(Stage.AFTER_TASK, block, len(trials))]
        steps.append(Step(Stage.AFTER_CONDITION, block))
    steps.append(Step(Stage.END))
    asked = {Stage.INTRODUCTION, Stage.TRIAL, *study.questions.values_list("moment", flat=True)}
    asked |= {stage for stage in Stage if any(_built_in(study, stage, plan.conditions))}
    return [step for step in steps if step.stage in asked], trials


def current_step(participant: Participant) -> Step:
    return Step(*participant.itinerary[participant.step])


def conditions_of(participant: Participant) -> list[Condition]:
    """Return the participant's conditions in the order taken."""
    return list(dict.fromkeys(trial.condition for trial in participant.trials.select_related("condition")))


def items_at(participant: Participant, stage: str) -> list[Item]:
    study = participant.study
    conditions = conditions_of(participant) if stage == Stage.END else []
    return [*_built_in(study, stage, conditions), *map(item_of, study.questions.filter(moment=stage))]


def item_of(question: Question) -> Item:
    labels = question.labels or (AGREEMENT if question.kind == Question.Kind.SCALE else ())
    return Item(question.name, question.text, question.kind, labels, question.required)


def _built_in(study: Study, stage: str, conditions: list[Condition]) -> Iterator[Item]:
    if stage == Stage.AFTER_TASK and study.ask_ease:
        yield EASE
    if stage == Stage.AFTER_CONDITION and study.ask_sus:
        yield from SUS
    if stage == Stage.END and study.ask_preference and study.is_within and len(conditions) > 1:
        labels = [f"Version {n}, which you used {ordinal(n)}. {describe(each)}" for n, each in enumerate(conditions, 1)]
        values = (*(condition.name for condition in conditions), NO_PREFERENCE)
        yield Item(PREFERENCE, PREFERENCE_TEXT, Question.Kind.CHOICE, (*labels, "No preference"), values=values)
