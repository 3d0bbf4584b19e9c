"""A study's schedule, and the tasks that it gives to a place."""

from dataclasses import dataclass
from functools import cached_property

from studies.design.orders import Schedule, shuffled
from studies.models import Condition, Study, Task


@dataclass(frozen=True)
class Plan:
    study: Study

    @cached_property
    def conditions(self) -> list[Condition]:
        return list(self.study.conditions.all())

    @cached_property
    def tasks(self) -> list[Task]:
        return list(self.study.tasks.all())

    @cached_property
    def sets(self) -> list[int]:
        return sorted({task.task_set for task in self.tasks if task.task_set})

    @property
    def schedule(self) -> Schedule:
        return Schedule(len(self.conditions), len(self.sets), self.study.is_within, self.study.seed)

    def blocks(self, place: int) -> list[tuple[Condition, list[int]]]:
        """Return the place's conditions in order, each with its task sets."""
        blocks = self.schedule.blocks(place)
        return [(self.conditions[block.condition], [self.sets[each] for each in block.sets]) for block in blocks]

    def tasks_in(self, sets: list[int], place: int, block: int) -> list[Task]:
        """Return a block's tasks: practice first, free exploring last, and between them set by set."""
        tasks: list[Task] = []
        for number in (None, *sets):
            of_set = [task for task in self.tasks if task.task_set == number]
            tasks += shuffled(of_set, self.study.seed, place, block, number) if self.study.shuffle_tasks else of_set
        if self.study.shuffle_tasks:
            tasks.sort(key=lambda task: task.kind == Task.Kind.EXPLORE)
        return sorted(tasks, key=lambda task: not task.practice)
