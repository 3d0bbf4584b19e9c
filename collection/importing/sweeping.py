"""Deleting the rows that nobody can see: what an import replaced, and what an unfinished one left."""

import time
from collections.abc import Callable, Sequence

from django.db import transaction
from django.db.models import Model, Q

from collection.importing.bulk import KEYS_A_QUERY, slices
from collection.models import Photo, Source, Spelling, State, Tag, Tagging, User
from collection.progress import Progress

PAUSE_AFTER = 0.2  # seconds of writing


def sweep(progress: Progress) -> None:
    """Leave exactly the current facts. Needs the import lock; safe to interrupt and to repeat."""
    batch = State.read().batch
    marked = Photo.objects.filter(Q(batch__gt=batch) | Q(retired__isnull=False)).order_by("pk")
    dead: list[int] = []
    spared: list[int] = []
    for row, written, retired in marked.values_list("pk", "batch", "retired").iterator():
        (dead if written > batch or (retired or 0) <= batch else spared).append(row)
    _in_turns(spared, lambda rows: Photo.objects.filter(pk__in=rows).update(retired=None), progress)
    _in_turns(dead, _delete_photos, progress)
    if dead:
        _delete_unused(Tag, _used(Tagging, "tag_id"), progress)
        _delete_unused(Spelling, _used(Tagging, "spelling_id"), progress)
        _delete_unused(User, _used(Tagging, "user_id") | _used(Photo, "owner_id"), progress)
    for source in Source.objects.all():
        if not source.photos.exists():
            source.delete()


def _used(model: type[Model], column: str) -> set[int]:
    return set(model._default_manager.values_list(column, flat=True).distinct())


def _delete_photos(rows: Sequence[int]) -> None:
    Tagging.objects.filter(photo_id__in=rows).delete()
    Photo.objects.filter(pk__in=rows).delete()


def _delete_unused(model: type[Model], used: set[int], progress: Progress) -> None:
    unused = sorted(set(model._default_manager.values_list("pk", flat=True)) - used)
    _in_turns(unused, lambda rows: model._default_manager.filter(pk__in=rows).delete(), progress)


def _in_turns(rows: list[int], write: Callable[[Sequence[int]], object], progress: Progress) -> None:
    """SQLite keeps no queue of writers, so another one gets its turn only if this one pauses."""
    rested = time.monotonic()
    for number, part in enumerate(slices(rows, KEYS_A_QUERY)):
        progress("Tidying up", number * KEYS_A_QUERY, len(rows))
        with transaction.atomic():
            write(part)
        if time.monotonic() - rested > PAUSE_AFTER:
            time.sleep(PAUSE_AFTER / 3)
            rested = time.monotonic()
