"""The one writer of facts: all of an import becomes visible, or none of it."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from django.db import DatabaseError, OperationalError

from collection.errors import Refused
from collection.importing.changes import Changes
from collection.importing.report import Report
from collection.importing.staging import DryStage, Stage
from collection.importing.sweeping import sweep
from collection.locks import exclusive
from collection.models import Photo, Source
from collection.models.facts import PhotoQuerySet
from collection.progress import Progress, silent
from collection.sources.options import ImportOptions
from collection.sources.reading import Kind, Reading

OBJECTS_BETWEEN_COLLECTIONS = 200_000


@contextmanager
def _rare_collections() -> Iterator[None]:
    """Each full collection walks the tables of every tag so far, so frequent ones make a large import quadratic."""
    usual = gc.get_threshold()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@contextmanager
def _staged(progress: Progress, dry_run: bool = False) -> Iterator[DryStage]:
    progress("Waiting for other imports")
    with exclusive("import"), _rare_collections():
        try:
            sweep(progress)
            stage = DryStage() if dry_run else Stage()
            yield stage
            stage.publish()
        except OperationalError as error:
            raise Refused(f"The database could not be written ({error}). Nothing was changed.") from error
        finally:
            # The outcome stands even if the disk is too full to tidy up: the next import sweeps first.
            with suppress(DatabaseError):
                sweep(progress)


def write(readings: Sequence[Reading], options: ImportOptions, progress: Progress = silent) -> list[Report]:
    """Add and update the readings' photos, in one step. The first real photos replace the sample."""
    with _staged(progress, options.dry_run) as stage:
        sample = _rows(Photo.objects.filter(source__kind=Kind.SAMPLE))
        real = any(reading.kind != Kind.SAMPLE for reading in readings)
        if real:
            stage.retire(sample)
            stage.flush()
        reports = [Changes(reading, options, stage, progress).stage_all() for reading in readings]
        if real and sample:
            reports[0].notes.append("These photos replace the sample.")
    for reading in readings:
        reading.finish()
    return reports


def remove_source(name: str, progress: Progress = silent) -> int:
    """Take a source's photos out, and return how many there were. Rules that name them stay."""
    with _staged(progress) as stage:
        rows = _rows(Photo.objects.filter(source__name=name))
        if not rows:
            names = ", ".join(Source.objects.order_by("name").values_list("name", flat=True)) or "none"
            raise Refused(f"There is no source {name!r}. The sources are: {names}.")
        stage.retire(rows)
    return len(rows)


def _rows(photos: PhotoQuerySet) -> list[int]:
    return list(photos.order_by("pk").values_list("pk", flat=True))
