"""Which of a study's data are asked for."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from studies.models import Answer, Participant, Study, Task


@dataclass(frozen=True)
class Selection:
    """Whose data count, and which tasks'. Excluded participants, practice and void trials never do."""

    pilots: bool = False
    previews: bool = False
    unfinished: bool = False
    kind: str = ""  # of task; if empty, those that have a goal or, in a study with none, free exploring

    @property
    def modes(self) -> list[str]:
        mode = Participant.Mode
        return [mode.REAL, *[mode.PILOT] * self.pilots, *[mode.PREVIEW] * self.previews]

    def participants(self, study: Study) -> QuerySet[Participant]:
        counted = study.participants.filter(mode__in=self.modes, excluded=False)
        return counted if self.unfinished else counted.filter(finished__isnull=False)

    def tasks(self, study: Study) -> list[int]:
        tasks = study.tasks.filter(practice=False).values_list("pk", flat=True)
        return list(tasks.filter(kind=self.kind) if self.kind else tasks.exclude(kind=Task.Kind.EXPLORE) or tasks)

    def answers(self, study: Study) -> QuerySet[Answer]:
        given = Answer.objects.filter(participant__in=self.participants(study))
        return given.filter(Q(trial=None) | Q(trial__task__in=self.tasks(study)))
