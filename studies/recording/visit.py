"""One request during a trial: what the task bar shows on it, and the event that it leaves."""

import time
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

from django.http import HttpRequest
from django.utils import timezone

from collection.browsing import Shown, options_of, query_of
from collection.edition import current_edition
from collection.pictures import thumbnail_address
from studies.models import Participant, Trial
from studies.recording.actions import Action, Move, Screen, move_between
from studies.recording.log import add_event, count_effort, new_key, screen_left
from studies.writing import writing

SHOWN_COLLECTED = 30


@dataclass
class Visit:
    trial: Trial
    key: str = field(default_factory=new_key)
    at: datetime = field(default_factory=timezone.now)
    clock: float = field(default_factory=time.perf_counter)
    shown: Shown | None = None

    @cached_property
    def chosen(self) -> frozenset[int]:
        return frozenset(self.trial.chosen)

    @property
    def collected(self) -> list[tuple[int, str]]:
        """The refs and thumbnails of the photos last collected, the newest first."""
        index = current_edition().index
        found = (index.find_photo(ref) for ref in reversed(self.trial.chosen[-SHOWN_COLLECTED:]))
        return [(photo.ref, thumbnail_address(photo)) for photo in (index.photo(n) for n in found if n is not None)]

    @property
    def seconds_left(self) -> float | None:
        deadline = self.trial.deadline
        return max(0, (deadline - timezone.now()).total_seconds()) if deadline else None

    @property
    def attempts_left(self) -> int:
        return self.trial.participant.study.attempts - len(self.chosen)


def note_shown(request: HttpRequest, shown: Shown, **_: Any) -> None:
    if visit := getattr(request, "visit", None):
        visit.shown = shown


def came_from(request: HttpRequest) -> str:
    """Return the path and query of the page that the request was made on, if the browser says."""
    try:
        parts = urlsplit(request.headers.get("Referer", ""))
    except ValueError:
        return ""
    return f"{parts.path}?{parts.query}".removesuffix("?")


def record(request: HttpRequest, visit: Visit, view: str, status: int) -> None:
    trial, address = visit.trial, request.get_full_path().removesuffix("?")
    fields: dict[str, Any] = {"key": visit.key, "at": visit.at, "address": address, "page": view[:20]}
    fields["server_ms"] = round(1000 * (time.perf_counter() - visit.clock), 2)
    move = Move(Action.API if view.startswith("api-") else Action.LIST)
    if status != 200:
        move, fields["page"] = Move(Action.REFUSED, str(status)), ""
    elif shown := visit.shown:
        options, query = options_of(request), query_of(request)
        query = options.allowed(query) if shown.page == "browse" else query
        fields |= {"query": str(query), "count": shown.count, "photos": list(shown.photos), "groups": shown.groups}
        fields["photo"] = shown.photos[0] if shown.page == "photo" else None
        if move.action != Action.API:
            after = Screen(shown.page, address, query, shown.photos, shown.groups, shown.label)
            move = move_between(screen_left(trial, came_from(request)), after)
    else:
        fields["label"] = request.GET.get("find") or request.GET.get("q", "")
    with writing():
        if Participant.hold(trial.participant_id):
            add_event(trial, **move._asdict() | fields)
            if Trial.objects.filter(pk=trial.pk, ended__isnull=False).exists():
                count_effort(trial)
