"""Write a trial's events. Every writer holds the participant, so that none outlives a withdrawal."""

import secrets
from dataclasses import asdict
from typing import Any

from django.utils import timezone

from collection.errors import Refused
from collection.query import Query
from collection.text import UNSTORABLE
from studies.models import Event, Trial
from studies.recording.actions import SCREENS, Logged, Screen, effort_of

LONGEST_TEXT = 4000


def new_key() -> str:
    return secrets.token_hex(8)


def storable(text: str, limit: int = LONGEST_TEXT) -> str:
    return UNSTORABLE.sub("\ufffd", text[:limit])


def add_event(trial: Trial, **fields: Any) -> None:
    """Store an event, unless one with its key is there."""
    fields = {name: storable(str(value)) if isinstance(value, str) else value for name, value in fields.items()}
    event = Event(trial=trial, **{"key": new_key(), "at": timezone.now(), **fields})
    Event.objects.bulk_create([event], ignore_conflicts=True)


def screen_left(trial: Trial, address: str) -> Screen | None:
    """Return the page that a request came from: the last at this address, which may be in another tab, or the last."""
    screens = Event.objects.filter(trial=trial, page__in=SCREENS).order_by("-pk")
    rows = screens.values_list("page", "address", "query", "photos", "groups")
    row = (address and rows.filter(address=storable(address)).first()) or rows.first()
    if not row:
        return None
    page, address, query, photos, groups = row
    try:
        return Screen(page, address, Query.parse(query), photos, groups)
    except Refused:  # it was stored cut short
        return Screen(page, address, Query(), photos, groups)


def count_effort(trial: Trial) -> None:
    """Count the trial's events into its row. A browser's late report makes this happen again."""
    events = Event.objects.filter(trial=trial).order_by("at", "pk")
    rows = events.values_list("action", "page", "address", "count", "groups", "server_ms", "hidden_ms")
    Trial.objects.filter(pk=trial.pk).update(**asdict(effort_of(map(Logged._make, rows))))
