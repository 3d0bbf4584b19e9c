"""Bringing photos in and taking them out again. Commands and the admin call these same functions."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from collection.errors import Refused
from collection.importing.arguments import add_import_arguments, import_options
from collection.importing.report import Report
from collection.importing.writer import remove_source, write
from collection.progress import Progress, silent
from collection.records import Record
from collection.sources.opening import open_source
from collection.sources.options import ImportOptions
from collection.sources.reading import Kind, Reading

__all__ = [
    "ImportOptions",
    "Report",
    "add_import_arguments",
    "import_options",
    "import_records",
    "import_sample",
    "import_source",
    "import_sources",
    "remove_source",
]

DEFAULTS = ImportOptions()
SAMPLE_NOTICE = (
    "This is a generated sample: an imaginary town, by simulated photographers. Your first import replaces it."
)


def import_sources(
    locations: Sequence[str | Path], options: ImportOptions = DEFAULTS, progress: Progress = silent
) -> list[Report]:
    """Import files, folders and Flickr addresses: all of them or, raising `Refused`, none."""
    if options.source and len(locations) > 1:
        raise Refused("--source names one source. Import the others with a command each.")
    readings = [open_source(str(location), options) for location in locations]
    return write(list({reading.location: reading for reading in readings}.values()), options, progress)


def import_source(location: str | Path, options: ImportOptions = DEFAULTS, progress: Progress = silent) -> Report:
    return import_sources([location], options, progress)[0]


def import_records(
    name: str,
    records: Iterable[Record],
    options: ImportOptions = DEFAULTS,
    progress: Progress = silent,
    folder: Path | None = None,
) -> Report:
    """Add records to the source of this name, reading them once. Their local pictures lie below `folder`."""
    reading = Reading(name, Kind.RECORDS, lambda scan: records, name, folder=str(folder.resolve()) if folder else "")
    return write([reading], replace(options, source=name), progress)[0]


def import_sample(path: Path, progress: Progress = silent) -> Report:
    """Import a JSON Lines file as the sample, which the first real import replaces."""
    reading = replace(open_source(str(path), DEFAULTS), kind=Kind.SAMPLE, how=[], notice=SAMPLE_NOTICE)
    return write([reading], ImportOptions(source="sample", prune=True), progress)[0]
