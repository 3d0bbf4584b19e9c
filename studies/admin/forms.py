"""The researchers' forms."""

import re
from typing import Any

from django import forms

from collection.errors import Refused
from collection.query import Query
from studies.design.editing import Order
from studies.models import Participant, Task

PHOTO_ADDRESS = re.compile(r"(?:.*/photos?/)?([0-9]{1,19})(?:[/?#].*)?")
LARGEST_SEED = 2**31 - 1


class Text(forms.CharField):
    """Would otherwise count as changed when it is not, for a browser's line ends or for a stored number."""

    def to_python(self, value: object) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")

    def has_changed(self, initial: object, data: object) -> bool:
        return super().has_changed(self.to_python(initial), data)


class TaskForm(forms.ModelForm):  # type: ignore[type-arg]
    """Takes addresses as they are copied from the browser."""

    photo = Text(required=False, help_text=Task._meta.get_field("photo").help_text)

    def clean_photo(self) -> int | None:
        if not (text := self.cleaned_data["photo"]):
            return None
        if not (found := PHOTO_ADDRESS.fullmatch(text)):
            raise forms.ValidationError("Open the photo on the site, and paste that page’s address here.")
        return int(found[1])

    def clean_query(self) -> str:
        text: str = self.cleaned_data["query"]
        if text.startswith(("http://", "https://", "/", "?")):
            text = text.partition("?")[2].partition("#")[0]
        if re.search(r"(^|&)group=", text):
            raise forms.ValidationError("A group of the directory is no query. Paste a browse page’s address.")
        try:
            return str(Query.parse(text).changed(sort="", method="")) or text
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal


class DrawForm(forms.Form):
    find = forms.IntegerField(label="Photos to find", min_value=0, max_value=12, initial=Order.find)
    collect = forms.IntegerField(label="Queries to collect", min_value=0, max_value=12, initial=Order.collect)
    explore = forms.IntegerField(label="Free exploring", min_value=0, max_value=1, initial=Order.explore)
    time_limit = forms.IntegerField(
        label="Seconds a task", min_value=1, max_value=86_400, initial=Order.time_limit, required=False
    )
    seed = forms.IntegerField(min_value=0, max_value=LARGEST_SEED, initial=Order.seed)
    practice = forms.BooleanField(label="One for practice", initial=Order.practice, required=False)

    def clean(self) -> None:
        if not any(self.cleaned_data.get(kind, 1) for kind in ("find", "collect", "explore")):
            raise forms.ValidationError("Ask for at least one task.")


class PilotForm(forms.Form):
    participants = forms.IntegerField(min_value=1, max_value=200, initial=6)


class SelectionForm(forms.Form):
    kind = forms.ChoiceField(label="Tasks", choices=[("", "All with a goal"), *Task.Kind.choices], required=False)
    unfinished = forms.BooleanField(label="Unfinished participants", required=False)
    pilots = forms.BooleanField(label="Simulated participants", required=False)
    previews = forms.BooleanField(required=False)


class ModeForm(forms.Form):
    mode = forms.ChoiceField(choices=Participant.Mode.choices, required=False)


class ExclusionForm(forms.Form):
    excluded = forms.BooleanField(required=False)
    reason = forms.CharField(max_length=200, required=False)


def values_of(form: forms.Form) -> dict[str, Any]:
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        raise Refused(f"{form[name].label}: {errors[0]}" if name in form.fields else str(errors[0]))
    return form.cleaned_data
