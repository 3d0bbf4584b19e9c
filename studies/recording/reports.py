"""What only a browser knows: Back, the very link that was clicked, folds, and time with the tab hidden."""

from datetime import timedelta
from typing import Any

from django import forms
from django.utils import timezone

from studies.models import Event, Participant, Trial
from studies.recording.actions import SCREENS, Action
from studies.recording.log import add_event, count_effort
from studies.writing import writing

CLICK = "click"
ARRIVALS = (Action.BACK, Action.FORWARD, Action.RELOAD)
KINDS = (CLICK, *ARRIVALS, Action.FOLD, Action.UNFOLD, Action.HIDDEN)
SHORTEST_HIDING = timedelta(seconds=1)  # less is the gap between two pages
MOST_EVENTS = 20_000  # a trial; far more than a person can cause


class Report(forms.Form):
    """`key` names the event of the page that was reached, or for a fold or a hidden tab a new event."""

    trial = forms.IntegerField(min_value=1, max_value=10**6)
    key = forms.RegexField(r"\A[0-9a-z-]{1,40}\Z")
    kind = forms.ChoiceField(choices=[(kind, kind) for kind in KINDS])
    label = forms.CharField(max_length=300, required=False)
    group = forms.CharField(max_length=300, required=False)
    position = forms.IntegerField(min_value=1, max_value=10**6, required=False)
    milliseconds = forms.IntegerField(min_value=0, max_value=2 * 10**9, required=False)


@writing()
def take_report(participant: Participant, report: dict[str, Any]) -> None:
    if not Participant.hold(participant.pk):
        return
    trial = participant.trials.filter(position=report["trial"], started__isnull=False).first()
    if trial is None:
        return
    kind, page = report["kind"], Event.objects.filter(trial=trial, key=report["key"], page__in=SCREENS)
    if kind == CLICK:
        page.exclude(action=Action.ARRIVE).update(group=report["group"], position=report["position"])
        page.filter(action=Action.RELOAD).update(action=Action.LINK)
    elif kind in ARRIVALS:
        page.exclude(action=Action.ARRIVE).update(action=kind, label="", group="", position=None)
    elif trial.events.count() >= MOST_EVENTS:
        return
    elif kind == Action.HIDDEN:
        _add_hidden_time(trial, report["key"], report["milliseconds"] or 0)
    elif trial.is_running and not trial.is_overdue:
        add_event(trial, key=report["key"], action=kind, label=report["label"])
    if trial.ended:
        count_effort(trial)


def _add_hidden_time(trial: Trial, key: str, milliseconds: int) -> None:
    """The stretch ends now. Only what lies within the trial counts."""
    assert trial.started
    now = timezone.now()
    start = max(now - timedelta(milliseconds=milliseconds), trial.started)
    end = min(filter(None, (now, trial.ended, trial.deadline)))
    if end - start >= SHORTEST_HIDING:
        add_event(trial, key=key, at=start, action=Action.HIDDEN, hidden_ms=(end - start) // timedelta(milliseconds=1))
