"""A questionnaire as a form, and its answers as rows."""

from collections.abc import Iterator, Mapping
from typing import Any

from django import forms

from studies.design.questionnaires import SUS, SUS_SCORE, Item, sus_score
from studies.models import Answer, Participant, Question
from studies.taking.itinerary import conditions_of, current_step, items_at
from studies.taking.progress import advance, at_step

LONGEST_ANSWER = 5000
LARGEST_NUMBER = 10**12


class Questionnaire(forms.Form):
    def __init__(self, participant: Participant, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data, prefix="answer")
        self.participant, self.step = participant, current_step(participant)
        self.items = items_at(participant, self.step.stage)
        self.fields.update({item.name: _field(item) for item in self.items})

    def questions(self) -> list[tuple[Item, forms.BoundField]]:
        return [(item, self[item.name]) for item in self.items]

    def save(self) -> None:
        participant, step = self.participant, self.step
        with at_step(participant, participant.step) as is_current:
            if not is_current:
                return
            conditions = conditions_of(participant)
            # Between subjects, every answer belongs to the participant's one condition.
            condition = conditions[step.block - 1] if step.block or len(conditions) == 1 else None
            trial = participant.trials.filter(position=step.trial).first()
            about = {"participant": participant, "step": participant.step, "condition": condition, "trial": trial}
            rows = [Answer(question=name, text=text, number=number, **about) for name, text, number in self._answers()]
            Answer.objects.bulk_create(rows)
            advance(participant)

    def _answers(self) -> Iterator[tuple[str, str, float | None]]:
        given = self.cleaned_data
        for item in self.items:
            if (value := given[item.name]) in (None, ""):
                continue
            if item.kind == Question.Kind.SCALE:
                yield item.name, item.labels[value - 1] or str(value), value
            elif item.kind == Question.Kind.CHOICE:
                yield item.name, (item.values or item.labels)[value - 1], None
            elif item.kind == Question.Kind.NUMBER:
                yield item.name, f"{value:.15g}", value
            else:
                yield item.name, value, None
        if SUS[0] in self.items:
            score = sus_score([given[item.name] for item in SUS])
            yield SUS_SCORE, f"{score:g}", score


def _field(item: Item) -> forms.Field:
    common: dict[str, Any] = {"label": item.text, "required": item.required}
    if item.kind == Question.Kind.TEXT:
        return forms.CharField(max_length=LONGEST_ANSWER, widget=forms.Textarea({"rows": 4}), **common)
    if item.kind == Question.Kind.NUMBER:
        return forms.FloatField(min_value=-LARGEST_NUMBER, max_value=LARGEST_NUMBER, **common)
    return forms.TypedChoiceField(
        choices=list(enumerate(item.labels, 1)), coerce=int, widget=forms.RadioSelect, **common
    )
