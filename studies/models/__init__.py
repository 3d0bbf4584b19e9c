from studies.models.design import Condition, Consent, Cue, Question, Study, Task
from studies.models.participation import Answer, Event, Participant, Recruitment, Trial

__all__ = [
    "Answer",
    "Condition",
    "Consent",
    "Cue",
    "Event",
    "Participant",
    "Question",
    "Recruitment",
    "Study",
    "Task",
    "Trial",
]
