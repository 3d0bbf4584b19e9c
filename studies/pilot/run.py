"""Walk simulated participants through a study."""

from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from functools import cache

from django.db import connection

from collection.errors import Refused
from collection.progress import Progress, silent
from collection.refresh import refresh
from collection.text import counted
from studies.design.opening import obstacles, refuse_any
from studies.models import Condition, Participant, Study, Task, Trial
from studies.pilot.goals import Goal, goal_of
from studies.pilot.walker import Walker
from studies.taking.tickets import rehearsal_link

MOST_PARTICIPANTS, MOST_AT_ONCE = 10_000, 64


@dataclass(frozen=True)
class Piloted:
    participants: int
    actions: int

    def __str__(self) -> str:
        people = counted(self.participants, "simulated participant")
        return f"{people} finished, after {self.actions:,} actions on the site."


def run_pilot(study: Study, participants: int, seed: int = 0, at_once: int = 1, progress: Progress = silent) -> Piloted:
    if not (1 <= participants <= MOST_PARTICIPANTS and 1 <= at_once <= MOST_AT_ONCE):
        raise Refused(f"A pilot takes from 1 to {MOST_PARTICIPANTS:,} participants, up to {MOST_AT_ONCE} at once.")
    refresh(progress=progress)
    refuse_any(obstacles(study))
    link, earlier = (
        rehearsal_link(study, Participant.Mode.PILOT),
        study.participants.filter(mode=Participant.Mode.PILOT).count(),
    )

    @cache
    def known_goal(task: Task, condition: Condition) -> Goal:
        return goal_of(task, condition)

    def goal_in(token: str, position: int) -> Goal:
        trial = Trial.objects.select_related("task", "condition").get(participant__token=token, position=position)
        return known_goal(trial.task, trial.condition)

    def walk(number: int) -> int:
        walker = Walker(f"{seed}/{earlier + number}", goal_in)
        try:
            walker.take_part(link)
        finally:
            connection.close()
        return walker.actions

    actions, pool = 0, ThreadPoolExecutor(at_once)
    try:
        for done, walked in enumerate(as_completed(pool.submit(walk, number) for number in range(participants)), 1):
            actions += walked.result()
            progress("Simulated participants", done, participants)
    finally:
        pool.shutdown(cancel_futures=True)
    return Piloted(participants, actions)


def pilot_job(progress: Progress, study: int, participants: int) -> list[str]:
    if (found := Study.objects.filter(pk=study).first()) is None:
        raise Refused("The study has been deleted.")
    return [str(run_pilot(found, participants, progress=progress))]
