"""Moving a participant on. Each move names the step that it was made at, so one that comes twice counts once."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone

from collection.edition import current_edition
from collection.errors import Refused
from studies.design.conditions import load_directory, settings_hash
from studies.design.targets import can_be_done, photos_to_collect
from studies.models import Participant, Study, Task, Trial
from studies.recording.actions import Action, on_photo
from studies.recording.log import add_event, count_effort, screen_left
from studies.taking.itinerary import Stage, current_step
from studies.writing import writing

Outcome = Trial.Outcome


@contextmanager
def at_step(participant: Participant, step: int) -> Iterator[bool]:
    """Hold the participant, and tell whether they are still at this step."""
    with writing():
        yield Participant.hold(participant.pk) and Participant.objects.filter(pk=participant.pk, step=step).exists()


def advance(participant: Participant, steps: int = 1) -> None:
    participant.step += steps
    if participant.step == len(participant.itinerary):
        participant.finished = timezone.now()
    participant.save(update_fields=["step", "finished"])


def trial_at(participant: Participant, position: int) -> Trial:
    return participant.trials.select_related("task", "condition").get(position=position)


def current_trial(participant: Participant) -> Trial | None:
    """Return the trial that is next or running, having ended one whose time is up or whose photos are gone."""
    while participant.may_go_on and (step := current_step(participant)).stage == Stage.TRIAL:
        trial = trial_at(participant, step.trial)
        if trial.is_overdue:
            end(trial, Outcome.TIMED_OUT)
        elif not can_be_done(trial.task, current_edition().index):
            end(trial, Outcome.VOID)
        else:
            return trial
        try:
            participant.refresh_from_db(fields=["step", "finished"])
        except Participant.DoesNotExist:
            break
    return None


def end_overdue_trials(study: Study) -> None:
    """Nobody tells the server when a participant walks away, so whoever reads the data does this first."""
    running = Trial.objects.filter(participant__study=study, started__isnull=False, ended=None)
    for trial in running.select_related("task", "participant"):
        if trial.is_overdue:
            end(trial, Outcome.TIMED_OUT)


def start(trial: Trial) -> None:
    if trial.condition.directory:
        load_directory(trial.condition)  # before the clock runs
    stamps = {"revision": current_edition().revision, "settings_hash": settings_hash(trial.condition)}
    with at_step(trial.participant, trial.participant.step) as is_current:
        now = timezone.now()
        if is_current and Trial.objects.filter(pk=trial.pk, started=None).update(started=now, **stamps):
            add_event(trial, action=Action.START, at=now)


def stop(trial: Trial, gives_up: bool) -> None:
    """End a running trial at the participant's wish."""
    if not (trial.task.may_give_up if gives_up else trial.task.kind != Task.Kind.FIND):
        raise Refused("This task cannot be ended that way.")
    end(trial, Outcome.GAVE_UP if gives_up else Outcome.DONE)


def choose(trial: Trial, ref: int, wanted: bool, address: str) -> None:
    """Pick a photo as the one to find, or put it into or take it out of the collection."""
    task = trial.task
    if task.kind == Task.Kind.EXPLORE or current_edition().index.find_photo(ref) is None:
        raise Refused("That photo cannot be chosen.")
    with at_step(trial.participant, trial.participant.step) as is_current:
        if not is_current:
            return
        trial.refresh_from_db(fields=["chosen"])
        if task.kind == Task.Kind.FIND:
            action, wanted = (Action.PICK if ref == task.photo else Action.WRONG_PICK), True
        else:
            action = Action.SELECT if wanted else Action.DESELECT
        if wanted == (ref in trial.chosen):
            return
        trial.chosen = [*trial.chosen, ref] if wanted else [each for each in trial.chosen if each != ref]
        trial.save(update_fields=["chosen"])
        add_event(trial, photo=ref, address=address, **on_photo(action, screen_left(trial, address), ref)._asdict())
        if action == Action.PICK:
            end(trial, Outcome.FOUND)
        elif action == Action.WRONG_PICK and len(trial.chosen) >= trial.participant.study.attempts:
            end(trial, Outcome.WRONG)


def end(trial: Trial, outcome: str) -> None:
    participant = trial.participant
    with at_step(participant, participant.step) as is_current:
        if not (is_current and Trial.objects.filter(pk=trial.pk, ended=None).exists()):
            return
        trial.refresh_from_db(fields=["chosen", "started"])
        trial.ended = ended = min(filter(None, (timezone.now(), trial.deadline)))
        trial.outcome = outcome if can_be_done(trial.task, current_edition().index) else Outcome.VOID
        if trial.started:
            trial.seconds = (ended - trial.started).total_seconds()
            add_event(trial, action=Action.END, label=trial.outcome, at=ended)
        if trial.outcome != Outcome.VOID:
            _mark(trial, participant.study.pass_mark)
        trial.save()
        count_effort(trial)
        # There is nothing to ask about a void trial.
        next_stages = [stage for stage, *_ in participant.itinerary[participant.step + 1 :][:1]]
        advance(participant, 2 if trial.outcome == Outcome.VOID and next_stages == [Stage.AFTER_TASK] else 1)


def _mark(trial: Trial, pass_mark: float) -> None:
    if trial.task.kind == Task.Kind.FIND:
        trial.success = trial.outcome == Outcome.FOUND
    elif trial.task.kind == Task.Kind.COLLECT:
        index = current_edition().index
        relevant = photos_to_collect(trial.task, index)
        chosen = [number for number in map(index.find_photo, trial.chosen) if number is not None]
        hits = sum(number in relevant for number in chosen)
        trial.relevant, trial.recall = relevant.count, hits / relevant.count
        trial.precision = hits / len(chosen) if chosen else None
        trial.success = min(trial.recall, trial.precision or 0) >= pass_mark
