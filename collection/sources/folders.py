"""A folder of pictures. Nothing in it is ever written, and a file is opened only if it has changed."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from collection.errors import Refused
from collection.records import Record
from collection.sources.moves import assign_ids
from collection.sources.options import ImportOptions
from collection.sources.picture_files.metadata import Metadata, read_metadata
from collection.sources.reading import Kind, Reading, Scan
from collection.sources.walking import Picture, list_pictures

READER_VERSION = 1  # raising it makes the next scan read every file again


def read_folder(root: Path, options: ImportOptions) -> Reading:
    automatic = "" if options.no_auto_tags else " Year, camera and folder names are tags too, unless --no-auto-tags."
    how = [f"Read as a folder of pictures, with the keywords in and beside them.{automatic}"]
    records = _Folder(root, options).records
    return Reading(root.name or "photos", Kind.FOLDER, records, str(root), how=how, forgiving=True)


class _Folder:
    def __init__(self, root: Path, options: ImportOptions) -> None:
        self.root, self.options = root, options
        self.read: dict[str, Metadata] = {}  # by stamp: telling which source this is may have read them already

    def records(self, scan: Scan) -> Iterator[Record]:
        scanned = scan.scanned()
        listing = list_pictures(self.root, scan)
        scan.unreadable |= {old.id for path, old in scanned.items() if path.startswith(tuple(listing.unreadable))}
        changed: dict[str, str] = {}  # the stamps, by path
        for done, picture in enumerate(listing.pictures):
            scan.progress("Reading pictures", done, len(listing.pictures))
            path, stamp = picture.files[0].path, self._stamp(picture)
            old = scanned.get(path)
            if old and old.stamp == stamp:
                scan.unchanged.add(old.id)
                continue
            try:
                self.read[stamp] = self.read.get(stamp) or _read(picture)
                changed[path] = stamp
            except Refused as reason:
                scan.skipped.add(str(reason), path)
                scan.unreadable.update(scanned[file.path].id for file in picture.files if file.path in scanned)

        fingerprints = {path: self.read[stamp].fingerprint for path, stamp in changed.items()}
        ids = assign_ids(fingerprints, scanned, scan.unchanged | scan.unreadable)
        # Kept, such a photo would show the picture that took its file's name, even a hidden one.
        scan.overwritten = {scanned[path].id for path in changed if path in scanned} - set(ids.values())
        automatic = not self.options.no_auto_tags
        for path, stamp in changed.items():
            for warning in self.read[stamp].warnings:
                scan.warnings.add(warning, path)
            record = self.read[stamp].record(ids[path], path, path.split("/")[:-1] if automatic else [], automatic)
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
