"""A folder of pictures. Nothing in it is ever written, and a file is opened only if it has changed."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain, count
from pathlib import Path, PurePosixPath

from collection.errors import Refused
from collection.records import Record
from collection.sources.options import ImportOptions
from collection.sources.picture_files.metadata import Metadata, read_metadata
from collection.sources.reading import Kind, Reading, Scan, ScannedFile
from collection.sources.walking import Picture, list_pictures

READER_VERSION = 1  # raising it makes the next scan read every file again


def read_folder(root: Path, options: ImportOptions) -> Reading:
    automatic = "" if options.no_auto_tags else " Year, camera and folder names are tags too (--no-auto-tags)."
    how = [f"Read as a folder of pictures, with the keywords in and beside them.{automatic}"]
    records = _Folder(root, options).records
    return Reading(root.name or "photos", Kind.FOLDER, records, str(root), how=how, forgiving=True)


class _Ids:
    """A photo's id is the path at which it was first seen, so its address and its rules follow it when it moves."""

    def __init__(self, scanned: Mapping[str, ScannedFile], pictures: list[Picture], unreadable: list[str]) -> None:
        present = {file.path for picture in pictures for file in picture.files}
        self.out_of_sight = {old.id for path, old in scanned.items() if path.startswith(tuple(unreadable))}
        self.used = {old.id for old in scanned.values()}
        self.gone: dict[int | None, dict[str, str]] = defaultdict(dict)
        for path, old in scanned.items():
            if path not in present and old.id not in self.out_of_sight:
                self.gone[old.fingerprint][path] = old.id

    def for_new(self, path: str, fingerprint: int) -> str:
        if copies := self.gone.get(fingerprint):
            name = PurePosixPath(path).name
            return copies.pop(max(copies, key=lambda old: PurePosixPath(old).name == name))
        photo_id = next(name for name in chain([path], (f"{path} ({n})" for n in count(2))) if name not in self.used)
        self.used.add(photo_id)
        return photo_id


class _Folder:
    def __init__(self, root: Path, options: ImportOptions) -> None:
        self.root, self.options = root, options
        self.read: dict[str, Metadata] = {}  # by stamp: telling which source this is may have read them already

    def records(self, scan: Scan) -> Iterator[Record]:
        scanned = scan.scanned()
        listing = list_pictures(self.root, scan)
        ids = _Ids(scanned, listing.pictures, listing.unreadable)
        scan.unreadable |= ids.out_of_sight
        for done, picture in enumerate(listing.pictures):
            scan.progress("Reading pictures", done, len(listing.pictures))
            path, stamp = picture.files[0].path, self._stamp(picture)
            old = next((scanned[file.path] for file in picture.files if file.path in scanned), None)
            if old and old.stamp == stamp:
                scan.unchanged.add(old.id)
                continue
            try:
                metadata = self.read[stamp] = self.read.get(stamp) or _read(picture)
            except Refused as reason:
                scan.skipped.add(str(reason), path)
                scan.unreadable.update([old.id] if old else [])
                continue
            for warning in metadata.warnings:
                scan.warnings.add(warning, path)
            automatic = not self.options.no_auto_tags
            photo_id = old.id if old else ids.for_new(path, metadata.fingerprint)
            record = metadata.record(photo_id, path, path.split("/")[:-1] if automatic else [], automatic)
            record.stamp = stamp
            yield record

    def _stamp(self, picture: Picture) -> str:
        files = [(file.path, file.stamp) for file in picture.files + picture.sidecars]
        inputs = (READER_VERSION, self.options.no_auto_tags, self.options.min_tags, files)
        return hashlib.blake2b(repr(inputs).encode(), digest_size=10).hexdigest()


def _read(picture: Picture) -> Metadata:
    shown, *raws = picture.files
    metadata = read_metadata(Path(shown.real), shown.suffix, [Path(sidecar.real) for sidecar in picture.sidecars])
    for raw in raws:
        with suppress(Refused):
            metadata.descriptions += read_metadata(Path(raw.real), raw.suffix).descriptions
    return metadata
