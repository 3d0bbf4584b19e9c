"""The settings that the lab can try."""

from django import forms

from directory.options import RANGES, Variant
from facets.options import Method

METHODS = {Method.DEFAULT: "Default", Method.PAPER: "The paper’s"}
VARIANTS = {Variant.COOCCURRENCE: "Co-occurrence and degree", Variant.COSINE: "Cosine and closeness"}


def _number(name: str, label: str) -> forms.IntegerField:
    least, most = int(RANGES[name].least), int(RANGES[name].most)
    widget = forms.TextInput({"inputmode": "numeric"})
    return forms.IntegerField(
        label=label, min_value=least, max_value=most, help_text=f"{least} to {most}", widget=widget
    )


class TrialForm(forms.Form):
    method = forms.ChoiceField(choices=list(METHODS.items()), widget=forms.RadioSelect)
    variant = forms.ChoiceField(label="Similarity and centrality", choices=list(VARIANTS.items()))
    branching = _number("branching", "Subcategories, b")
    related = _number("related", "Related, m")

    def settings(self) -> dict[str, str]:
        """Return the valid form's settings. The variant is the paper's alone, so the default keeps the first."""
        settings = {name: str(value) for name, value in self.cleaned_data.items()}
        return settings if settings["method"] == Method.PAPER else settings | {"variant": str(Variant.COOCCURRENCE)}
