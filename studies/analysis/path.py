"""One moment of a trial: the page that was on screen, and what the participant did on it."""

from dataclasses import dataclass

from django.core.paginator import Page, Paginator

from collection.edition import current_edition
from collection.pictures import thumbnail_address
from studies.design.targets import photos_to_collect
from studies.models import Event, Task, Trial
from studies.recording.actions import SCREENS


@dataclass(frozen=True)
class Picture:
    ref: int
    thumbnail: str  # empty if the photo has since been hidden
    is_wanted: bool


@dataclass(frozen=True)
class Moment:
    events: list[tuple[Event, float]]  # each with its seconds since the start
    step: "Page[Event]"
    event: Event
    screen: Event | None  # the page on which the event happened
    pictures: list[Picture]


def moment_of(trial: Trial, number: str) -> Moment | None:
    """Return the moment of the event with this number, from 1, or of the first click."""
    events = list(trial.events.order_by("at", "pk"))
    if not (events and trial.started):
        return None
    step = Paginator(events, 1).get_page(number or 3)
    event, earlier = step[0], events[: step.number - 1]
    screen = next((each for each in (*reversed(earlier), event) if each.page in SCREENS), None)
    timed = [(each, (each.at - trial.started).total_seconds()) for each in events]
    return Moment(timed, step, event, screen, _pictures(trial.task, screen.photos) if screen else [])


def _pictures(task: Task, refs: list[int]) -> list[Picture]:
    index = current_edition().index
    wanted = photos_to_collect(task, index) if task.kind == Task.Kind.COLLECT else ()
    return [
        Picture(ref, "", False)
        if (number := index.find_photo(ref)) is None
        else Picture(ref, thumbnail_address(index.photo(number)), ref == task.photo or number in wanted)
        for ref in refs
    ]
