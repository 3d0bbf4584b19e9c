"""The lab's controls. Their values are its whole state, so that any experiment can be linked to."""

import re
from collections.abc import Mapping
from dataclasses import fields
from typing import Any
from urllib.parse import urlencode

from django import forms

from collection.edition import Edition
from collection.errors import Refused
from collection.query import Query
from facets.lab.trial import Trial
from facets.options import FacetOptions, Method, read_tags
from facets.paper.costs import COST_NAMES

ADDRESS = re.compile(r"(?:^|\?)((?:tag|or|not|q|owner|from|to|sort|method|page)=[^#]*)")
OPTIONS = [field.name for field in fields(FacetOptions)]
STARTING_VALUES = {"method": FacetOptions().method, "cost": FacetOptions().cost, "view": "facets", "seconds": "20"}


def _text(label: str, placeholder: str, help_text: str = "") -> forms.CharField:
    widget = forms.TextInput({"placeholder": placeholder, "list": "lab-tags", "autocomplete": "off"})
    return forms.CharField(label=label, help_text=help_text, required=False, max_length=8000, widget=widget)


def _number(label: str) -> forms.CharField:
    # A text field, so that a mistyped number is refused by name; a browser would send it as empty.
    attributes = {"placeholder": "auto", "inputmode": "decimal", "autocomplete": "off"}
    return forms.CharField(label=label, required=False, max_length=40, widget=forms.TextInput(attributes))


class LabForm(forms.Form):
    subset = _text("Subset", "all photos", "Tags between commas, or the address of a page of the site.")
    method = forms.ChoiceField(
        choices=[(Method.DEFAULT.value, "Default"), (Method.PAPER.value, "The paper")], widget=forms.RadioSelect
    )
    cost = forms.ChoiceField(label="Cost function", choices=[(cost.value, name) for cost, name in COST_NAMES.items()])
    cap = _number("Cap Θ")
    beta = _number("Rise at β")
    alpha = _number("Steepness α")
    cutoff_beta = _number("Cutoff at β′")
    cutoff_alpha = _number("Steepness α′")
    overlap = _number("Overlap, 0 to 1")
    min_appearance = _number("Min. appearance")
    facets = _number("Facets")
    excluded = _text("Excluded tags", "none")
    why = _text("Why is a tag in or out?", "a tag")
    seconds = forms.TypedChoiceField(
        label="Proof limit", coerce=int, choices=[(seconds, f"{seconds} s") for seconds in (5, 20, 60)]
    )
    view = forms.ChoiceField(choices=[("facets", "Facets"), ("compare", "Compare")], widget=forms.HiddenInput)

    def __init__(self, given: Mapping[str, Any], edition: Edition) -> None:
        """Start from the site's settings, unless the method is given: then what is missing is left to the method."""
        saved = {} if "method" in given else edition.rules.settings("facets")
        super().__init__({**STARTING_VALUES, **saved, **given}, label_suffix="")
        self.edition = edition

    def clean_subset(self) -> Query:
        text = self.cleaned_data["subset"]
        try:
            if self.edition.index.find_tag(text) is not None:
                return Query(((text,),))
            if address := ADDRESS.search(text):
                query = Query.parse(address[1]).changed(method="", sort="")
            else:
                query = Query(tuple((tag,) for tag in read_tags(text)))
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None
        for clause in query.clauses:
            if not self.edition.index.find_tags(clause):
                raise forms.ValidationError(f"No photo has the tag “{clause[0]}”.")
        return query

    def clean(self) -> None:
        for name in [name for name in OPTIONS if name in self.cleaned_data]:
            try:
                FacetOptions.parse({name: self.cleaned_data[name]})
            except Refused as refusal:
                self.add_error(name, str(refusal))

    def problems(self) -> list[str]:
        return [f"{self[name].label}: {error}" for name, errors in self.errors.items() for error in errors]

    def trial(self) -> Trial:
        if not self.is_valid():
            raise Refused(" ".join(self.problems()))
        query = self.cleaned_data["subset"]
        options = FacetOptions.parse({name: self.cleaned_data[name] for name in OPTIONS})
        return Trial(self.edition, query, self.edition.index.select(query), options)

    def state(self, **changes: str) -> dict[str, str]:
        values = {name: str(self.data.get(name, "")) for name in self.fields} | changes
        usual = {name: value for name, value in STARTING_VALUES.items() if name != "method"}
        return {name: value for name, value in values.items() if value not in ("", usual.get(name))}

    def address(self, **changes: str) -> str:
        return f"?{urlencode(self.state(**changes))}"
