"""Which source an input is: one imported before, perhaps under another name, or a new one.

Guessing wrong either overwrites one collection with another or shows every photo twice. So the photos themselves
are compared, and where they leave doubt the import stops.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from collection.errors import Refused
from collection.importing.cleaning import CleanPhoto
from collection.models import Photo, Source
from collection.records import is_address
from collection.sources.reading import Kind, Reading

STRAY_SHARE = 0.1  # collections that have nothing to do with each other may still share a few photos
_GLIMPSED = ("digest", "fingerprint", "image", "title", "taken")


class Glimpse(NamedTuple):
    """Enough of a photo to recognise it by. A hash of 0 means that there is nothing to go by."""

    digest: int
    picture: int
    caption: int

    @classmethod
    def of(cls, digest: int, fingerprint: int | None, image: str, title: str, taken: str) -> "Glimpse":
        picture = fingerprint or (hash(image) if is_address(image) else 0)
        return cls(digest, picture, hash(title or taken))

    @classmethod
    def of_photo(cls, photo: CleanPhoto) -> "Glimpse":
        return cls.of(photo.digest, photo.fingerprint, photo.image, photo.title, photo.taken)


Survey = dict[str, Glimpse]  # by id


def survey(photos: Iterable[CleanPhoto]) -> dict[str, Survey]:
    """Return the photos by the source that they state, which is mostly none."""
    surveys: dict[str, Survey] = defaultdict(dict)
    for photo in photos:
        surveys[photo.source][photo.id] = Glimpse.of_photo(photo)
    return surveys


@dataclass
class Overlap:
    """How the photos of an imported source relate to the incoming ones."""

    source: Source
    size: int = 0
    equal: int = 0  # the same id and the same facts
    same: int = 0  # surely one photo; includes the equal ones
    renamed: int = 0  # the same picture under another id
    unsure: int = 0  # the same id, and nothing that tells
    other: int = 0  # the same id on what is plainly another photo

    @classmethod
    def measure(cls, source: Source, incoming: Survey) -> "Overlap":
        overlap = cls(source)
        pictures = {glimpse.picture for glimpse in incoming.values()} - {0}
        rows = source.photos.filter(retired=None).values_list("key", *_GLIMPSED)
        for row in rows.iterator(10_000):
            old, new = Glimpse.of(*row[1:]), incoming.get(row[0])
            overlap.size += 1
            both_pictured = bool(new and old.picture and new.picture)
            if new and (old.picture == new.picture if both_pictured else old.digest == new.digest):
                overlap.same += 1
                overlap.equal += old.digest == new.digest
            elif old.picture in pictures:
                pictures.remove(old.picture)  # a placeholder that many photos share counts once
                overlap.renamed += 1
            elif new and (both_pictured or (old.caption and new.caption and old.caption != new.caption)):
                overlap.other += 1
            elif new:
                overlap.unsure += 1
        return overlap

    @property
    def doubled(self) -> int:
        return self.same + self.renamed + self.unsure


def identify(reading: Reading, stated: str, incoming: Survey, rivals: list[Source], notes: list[str]) -> Source:
    """Return the source that the photos belong to, unsaved if it is new. `stated` is the name that they give it."""
    for source in rivals:
        if source.name == stated:
            overlap = Overlap.measure(source, incoming)
            if overlap.other > overlap.doubled:
                raise _doubt(reading, source, f"its ids name other photos in the source {source.name!r}")
            return source
    overlaps = sorted((Overlap.measure(source, incoming) for source in rivals), key=lambda found: -found.doubled)
    for overlap in overlaps:
        source = overlap.source
        if not stated and _has_moved(reading, overlap, len(incoming)):
            notes.append(f"Recognised as the source {source.name!r}, last read from {source.location or 'an upload'}.")
            return source
        if overlap.doubled and overlap.doubled >= STRAY_SHARE * min(overlap.size, len(incoming)):
            raise _doubt(reading, source, f"{overlap.doubled:,} of its photos may be those of {source.name!r}")
        if overlap.other >= overlap.size / 2 > 0 and has_vanished(source) and source.kind == reading.kind:
            raise _doubt(reading, source, f"it has the ids of {source.name!r}, which is no longer where it was")
        if overlap.doubled:
            notes.append(f"Perhaps also in the source {source.name!r}: {overlap.doubled:,} of these photos.")
        if overlap.other:
            notes.append(f"The source {source.name!r} has other photos under the same ids; both are kept.")
    return Source(name=stated or free_name(reading.name))


def check_same_collection(reading: Reading, source: Source, updated: Mapping[int, CleanPhoto]) -> None:
    """Refuse where a place now holds other photos under the old ids, as the next memory card in a slot does."""
    strangers = 0
    for row in Photo.objects.filter(pk__in=updated).values_list("pk", *_GLIMPSED):
        old, new = Glimpse.of(*row[1:]), Glimpse.of_photo(updated[row[0]])
        strangers += all(was and now and was != now for was, now in zip(old[1:], new[1:], strict=True))
    if strangers > max(1, len(updated) / 2):
        raise _doubt(reading, source, f"its ids now name other pictures than in the source {source.name!r}")


def free_name(wanted: str) -> str:
    taken = set(Source.objects.exclude(kind=Kind.SAMPLE).values_list("name", flat=True))
    return next(name for name in chain([wanted], (f"{wanted}-{n}" for n in count(2))) if name not in taken)


def has_vanished(source: Source) -> bool:
    return bool(source.location) and not is_address(source.location) and not Path(source.location).exists()


def _has_moved(reading: Reading, overlap: Overlap, incoming: int) -> bool:
    source = overlap.source
    if source.kind != reading.kind:
        return False
    if overlap.equal == overlap.size == incoming:
        return True
    # Only a scan follows a picture to its new path; in a table a new id is a new photo.
    found = overlap.same + (overlap.renamed if source.kind == Kind.FOLDER else 0)
    uploaded_again = not reading.location and source.name == reading.name
    return (has_vanished(source) or uploaded_again) and found >= overlap.size / 2 > 0


def _doubt(reading: Reading, source: Source, cause: str) -> Refused:
    place = f" ({source.location})" if source.location else ""
    return Refused(
        f"{reading.label}: {cause}{place}. If it is that source, import it with --source {source.name!r}; "
        f"if it is another, keep both with --source {free_name(reading.name)!r}."
    )
