"""When a study may open, and what may not change while it is open."""

from collections.abc import Iterator, Set
from typing import Any

from django.db import transaction

from collection.edition import current_edition, stale_lanes
from collection.errors import Refused
from collection.models import State
from collection.rulebook import Action
from studies.design.conditions import load_directory
from studies.design.schedule import Plan
from studies.design.targets import can_be_done, photo_to_find
from studies.models import Condition, Study, Task

MOST_CONDITIONS = 12
FACET_RULES = {Action.NAME_FACET, Action.PIN_FACET, Action.BAN_FACET, Action.PIN_VALUE, Action.BAN_VALUE}
DIRECTORY_RULES = {Action.MOVE_CATEGORY, Action.PIN_CATEGORY}
CATCHING_UP = "The facets and the directory are still catching up with the collection. Try again in a moment."


def design_faults(study: Study) -> Iterator[str]:
    """Yield what keeps anyone from taking the study, in a preview too."""
    plan = Plan(study)
    conditions, sets = len(plan.conditions), len(plan.sets)
    if not 1 <= conditions <= MOST_CONDITIONS:
        yield f"A study needs from 1 to {MOST_CONDITIONS} conditions."
    elif study.is_within and sets not in (0, conditions):
        yield f"Within subjects each condition needs one set of tasks. Conditions: {conditions}. Sets: {sets}."
    counted = {task.task_set for task in plan.tasks if not task.practice}
    if not counted:
        yield "A study needs a task that is not for practice."
    elif None not in counted:
        yield from (f"Set {number} has only practice tasks." for number in plan.sets if number not in counted)


def task_faults(study: Study) -> Iterator[str]:
    index = current_edition().index
    for number, task in enumerate(study.tasks.all(), 1):
        if not can_be_done(task, index):
            lack = "its photo is hidden or not in the collection" if task.photo else "no photo fits its query"
            yield f"Task {number} cannot be done: {lack}."
        elif task.kind == Task.Kind.FIND and (photo := photo_to_find(task, index)) and not photo.image:
            yield f"Task {number} cannot be done: its photo has no picture."


def obstacles(study: Study) -> list[str]:
    return [*design_faults(study), *([CATCHING_UP] if stale_lanes() else task_faults(study))]


def refuse_any(faults: list[str]) -> None:
    if faults:
        raise Refused(" ".join(faults))


def open_study(study: Study, loaded: Set[str]) -> None:
    """Open the study, given the addresses of the pictures that the researcher's browser could load."""
    from studies.design.pictures import pictures_to_check

    refuse_any(obstacles(study))
    for condition in study.conditions.exclude(directory=""):
        load_directory(condition)
    with transaction.atomic():
        # Imports and rules take this lock too, so none slips in between the check and the opening.
        State.lock()
        study = study.locked()
        refuse_any(obstacles(study))
        if failed := [each.number for each in pictures_to_check(study) if not loaded >= set(each.addresses)]:
            raise Refused(f"Your browser has not loaded the pictures of these tasks: {', '.join(map(str, failed))}.")
        Study.objects.filter(pk=study.pk).update(status=Study.Status.OPEN)


def close_study(study: Study) -> None:
    Study.objects.filter(pk=study.pk, status=Study.Status.OPEN).update(status=Study.Status.CLOSED)


def refuse_changes(actions: Set[str], **_: Any) -> None:
    """Veto an import, which comes with no actions, or a rule that would alter an open study's pages."""
    for condition in Condition.objects.filter(study__status=Study.Status.OPEN).select_related("study"):
        harmless = {Action.HIDE_PHOTO}
        harmless |= set() if condition.facets else FACET_RULES
        harmless |= set() if condition.directory else DIRECTORY_RULES
        if not (actions and actions <= harmless):
            raise Refused(
                f"The study “{condition.study}” ({condition.study.slug}) is open, and this would change what its "
                "participants see. Close the study first. Hiding a photo is always allowed."
            )
