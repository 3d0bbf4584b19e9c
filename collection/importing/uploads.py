"""Pictures and tables that a curator uploads. They go through Django's storage, so every host sees them.

`store_upload` belongs in the request. The other functions take what it returns; `import_pictures` and
`import_table` are fit to be jobs.
"""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import islice
from pathlib import PurePosixPath
from typing import Any

from django.core.files import File
from django.core.files.storage import default_storage
from django.utils import timezone

from collection.errors import Refused
from collection.importing.arguments import import_options
from collection.importing.cleaning import CleanPhoto, clean_photos
from collection.importing.identity import free_name
from collection.importing.report import Report
from collection.importing.writer import write
from collection.models import Photo, Source
from collection.pictures.originals import stored_on_disk
from collection.progress import Progress, silent
from collection.records import Record
from collection.sources.files import InputFile
from collection.sources.opening import open_file
from collection.sources.options import ImportOptions
from collection.sources.picture_files.metadata import read_metadata
from collection.sources.reading import Kind, Reading, Scan

TABLES_KEPT_FOR = timedelta(days=7)

Upload = Sequence[str]  # its name in the storage, and the name that it had


@dataclass(frozen=True)
class Preview:
    how: list[str]
    photos: list[CleanPhoto]


def store_upload(file: "File[bytes]", shelf: str) -> Upload:
    """Save a file under `pictures` or `tables`, named by its content, so that nobody's name for it is ever a path."""
    digest = hashlib.blake2b(digest_size=16)
    for chunk in file.chunks():
        digest.update(chunk)
    filename = PurePosixPath(file.name or "upload").name
    suffix = re.search(r"(\.[a-z0-9]{1,5})?$", filename.lower())
    name = f"{shelf}/{digest.hexdigest()}{suffix[0] if suffix else ''}"
    try:
        if shelf == "tables":
            _delete_old_tables()
        if default_storage.exists(name) and default_storage.size(name) != file.size:
            default_storage.delete(name)  # an earlier upload was cut short
        return [name if default_storage.exists(name) else default_storage.save(name, file), filename]
    except OSError as error:
        raise Refused(f"{filename} could not be stored: {error.strerror or error}.") from error


def import_pictures(progress: Progress, uploads: Sequence[Upload], tags: Sequence[str] = ()) -> list[str]:
    """Import stored pictures with their own keywords and these tags, and return the report's lines."""
    return write_pictures(uploads, tags, progress).lines()


def preview_table(upload: Upload, options: Mapping[str, Any], photos: int = 10) -> Preview:
    """Say how a stored table would be read, with its first photos. `options` are those of `ImportOptions`."""
    chosen = import_options(options)
    with _opened(upload, chosen) as reading:
        scan = Scan()
        first = list(islice(clean_photos(reading, scan, chosen.min_tags), photos))
        warnings = [f"Warning, {reason}: {', '.join(found.examples[:3])}" for reason, found in scan.warnings.items()]
        return Preview([*reading.how, *warnings], first)


def import_table(progress: Progress, upload: Upload, options: Mapping[str, Any]) -> list[str]:
    """Import a stored table, and return the report's lines. The file stays a while, for another try."""
    chosen = import_options(options)
    with _opened(upload, chosen) as reading:
        return write([reading], chosen, progress)[0].lines()


def _delete_old_tables() -> None:
    with suppress(FileNotFoundError):
        for name in default_storage.listdir("tables")[1]:
            if timezone.now() - default_storage.get_modified_time(f"tables/{name}") > TABLES_KEPT_FOR:
                default_storage.delete(f"tables/{name}")


@contextmanager
def _opened(upload: Upload, options: ImportOptions) -> Iterator[Reading]:
    stored, filename = upload
    if not default_storage.exists(stored):
        raise Refused(f"{filename} is no longer stored. Upload it again.")
    with stored_on_disk(stored) as copy:
        # With neither place nor folder, it can open no file of this host.
        yield replace(open_file(InputFile(copy, filename), options), location="", folder="")


def write_pictures(uploads: Sequence[Upload], tags: Sequence[str], progress: Progress = silent) -> Report:
    source = Source.objects.filter(kind=Kind.UPLOADS).first()
    name = source.name if source else free_name("uploads")

    def records(scan: Scan) -> Iterator[Record]:
        for done, (stored, filename) in enumerate(uploads):
            scan.progress("Reading pictures", done, len(uploads))
            path = PurePosixPath(stored)
            try:
                with stored_on_disk(stored) as copy:
                    metadata = read_metadata(copy, path.suffix)
            except (Refused, FileNotFoundError) as reason:
                scan.skipped.add(str(reason) if isinstance(reason, Refused) else "no longer stored", filename)
                default_storage.delete(stored)
                continue
            record = metadata.record(path.stem, stored, [*_earlier_tags(name, path.stem), *tags], auto_tags=True)
            yield replace(record, title=record.title or PurePosixPath(filename).stem)

    reading = Reading(name, Kind.UPLOADS, records, "The upload", forgiving=True)
    return write([reading], ImportOptions(source=name), progress)[0]


def _earlier_tags(source: str, photo_id: str) -> list[str]:
    """Uploading a picture again adds tags, and takes none away."""
    photo = Photo.objects.current().filter(source__name=source, key=photo_id).first()
    spellings = photo.taggings.values_list("spelling__text", "tag__key") if photo else []
    return [spelling or key for spelling, key in spellings]
