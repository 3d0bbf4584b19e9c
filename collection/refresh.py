"""Bring the derived parts up to date with the database.

`settings.FACETRY_LANES` names each lane's steps. A lane starts from the parts of the lane before it.
"""

import hashlib
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from django.conf import settings
from django.utils.module_loading import import_string

from collection import derived
from collection.derived import Pointer
from collection.edition import open_index, stale_lanes
from collection.index import store
from collection.index.facts import Facts, build_facts
from collection.index.snapshot import SHAPING, build_snapshot
from collection.models import Rule, State
from collection.progress import Progress, describe, silent
from collection.rulebook import Action
from collection.tables import read_tables

if TYPE_CHECKING:
    from collection.index.view import Index

T = TypeVar("T")


class OvertakenError(Exception):
    """An import ended while the facts were being read."""


class Draft:
    """The edition that a lane is working on."""

    def __init__(self, lane: str, state: State, base: Pointer, progress: Progress) -> None:
        self.lane, self.state, self._progress = lane, state, progress
        self.rules = Rule.book()
        self.parts = dict(base.parts)
        self._files = {kind: store.load(derived.path_of(name)) for kind, name in self.parts.items()}

    @cached_property
    def index(self) -> "Index":
        return open_index(self.parts, self._files, self.rules)

    def part(self, kind: str, cls: type[T]) -> T:
        value: T = self._files[kind].value
        return value

    def progress(self, step: str, done: int = 0, total: int | None = None) -> None:
        derived.write_news(self.lane, describe(step, done, total))
        self._progress(step, done, total)

    def build(self, kind: str, inputs: object, make: Callable[[], T]) -> T:
        """Add a part, calling `make` unless one was already built from this index and from inputs of equal repr."""
        basis = self.index.name if "snapshot" in self.parts else None
        name = f"{kind}.{hashlib.blake2b(repr((basis, inputs)).encode(), digest_size=12).hexdigest()}.part"
        self.parts[kind] = name
        # Naming the parts in a pointer of their own keeps the other lane's cleaning away from them.
        derived.write_pointer(f"{self.lane}-draft", Pointer(parts=self.parts))
        path = derived.path_of(name)
        if not store.is_whole(path):
            self.progress(f"Building the {kind}")
            derived.write_part(self.lane, name, make())
        path.touch()
        self._files[kind] = store.load(path)
        value: T = self._files[kind].value
        return value

    def publish(self, finished: bool = False) -> None:
        """Show visitors the parts built so far."""
        derived.write_pointer(self.lane, Pointer(self.state.stamp, finished, self.parts))


def build_index(draft: Draft) -> None:
    edits = draft.rules.of(Action.EDIT_PHOTO)

    def read_facts() -> Facts:
        try:
            return build_facts(read_tables(), edits)
        finally:
            if State.read().facts_stamp != draft.state.facts_stamp:
                raise OvertakenError

    facts = draft.build("facts", (draft.state.facts_stamp, edits), read_facts)
    inputs = (draft.parts["facts"], draft.rules.of(*SHAPING))
    draft.build("snapshot", inputs, lambda: build_snapshot(facts, draft.rules))


def refresh_lane(lane: str, progress: Progress = silent) -> None:
    """Run the lane's steps once, if it is behind and the lane before it is not."""
    with derived.lane_lock(lane):
        if lane not in stale_lanes():
            return
        state = State.read()
        lanes = list(settings.FACETRY_LANES)
        base = Pointer(finished=True)
        if position := lanes.index(lane):
            base = derived.read_pointer(lanes[position - 1])
            # Parts that are about to be bettered are worth building on only while there is nothing else to show.
            worthwhile = base.finished or not derived.read_pointer(lane).is_whole
            if not (base.stamp == state.stamp and base.is_whole and worthwhile):
                return
        draft = Draft(lane, state, base, progress)
        try:
            for step in settings.FACETRY_LANES[lane]:
                import_string(step)(draft)
        except OvertakenError:
            return
        except Exception as error:
            derived.write_news(lane, f"Failed: {type(error).__name__}: {error}")
            raise
        draft.publish(base.finished)
        derived.write_news(lane, "")
        derived.clean_up()


def refresh(*lanes: str, progress: Progress = silent) -> None:
    """Bring these lanes, or all, up to date before returning. Name a lane only together with those before it."""
    while behind := [lane for lane in stale_lanes() if not lanes or lane in lanes]:
        refresh_lane(behind[0], progress)
