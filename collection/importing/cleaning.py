"""Bringing any reader's records into the one form that is compared and stored."""

import hashlib
import posixpath
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

import orjson

from collection.errors import Refused
from collection.records import Record, is_address
from collection.sources import limits
from collection.sources.reading import Reading, Scan
from collection.text import UNSTORABLE, tag_key, tidy

_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:")
_REMEMBERED = 1_000_000  # spellings


class CleanPhoto(NamedTuple):
    source: str  # as the record states it, mostly empty
    id: str
    title: str
    owner: str
    taken: str
    image: str
    page: str
    license: str
    width: int | None
    height: int | None
    spellings: list[str]  # one for each tagging
    taggers: list[str] | None  # beside the spellings; None if all are the owner's
    digest: int
    stamp: str
    fingerprint: int | None
    line: int


def clean_photos(reading: Reading, scan: Scan, min_tags: int) -> Iterator[CleanPhoto]:
    """Yield the reading's photos, and skip or refuse the records that cannot be stored."""
    cleaner = _Cleaner(reading, scan)
    for record in reading.records(scan):
        try:
            photo = cleaner.clean(record)
        except Refused as error:
            if not reading.forgiving:
                raise Refused(f"{reading.label}, {reading.place(record.line, record.id)}: {error}.") from error
            scan.skipped.add(str(error), reading.place(record.line, record.id))
            scan.unreadable.add(record.id)
            continue
        if min_tags and len(set(map(tag_key, photo.spellings))) < min_tags:
            scan.skipped.add(f"fewer than {min_tags} tags", reading.place(record.line, record.id))
        else:
            yield photo


def checked(text: str, what: str, limit: int) -> str:
    if len(text) > limit:
        raise Refused(f"{what} is longer than {limit:,} characters: {text[:30]!r}…")
    if not text.isprintable() and UNSTORABLE.search(text):
        raise Refused(f"{what} holds a NUL or half of a character: {text[:30]!r}")
    return text


class _Spellings(dict[str, tuple[str, str]]):
    """A tag's key and tidy spelling, worked out once however often it is used."""

    def __missing__(self, text: str) -> tuple[str, str]:
        if len(self) > _REMEMBERED:
            self.clear()
        spelling = checked(tidy(text), "a tag", limits.TAG_LENGTH)
        key = tag_key(spelling)
        pair = self[text] = (key, key if key == spelling else spelling)
        return pair


class _Cleaner:
    def __init__(self, reading: Reading, scan: Scan) -> None:
        self.reading, self.warnings = reading, scan.warnings
        self.spelled = _Spellings()

    def clean(self, record: Record) -> CleanPhoto:
        if not record.id:
            raise Refused("the photo has no id")
        owner = _name(record.owner)
        spellings, taggers = self.taggings(record, owner)
        facts = (
            checked(tidy(record.title), "the title", limits.TEXT_LENGTH),
            owner,
            record.taken.isoformat()[:19] if record.taken else "",
            self.image(record) if record.image else "",
            self.page(record) if record.page else "",
            checked(tidy(record.license), "the licence", limits.TEXT_LENGTH),
            _pixels(record.width),
            _pixels(record.height),
            spellings,
            taggers,
        )
        digest = int.from_bytes(hashlib.blake2b(orjson.dumps(facts), digest_size=8).digest(), signed=True)
        source = checked(tidy(record.source), "the source's name", limits.NAME_LENGTH) if record.source else ""
        photo_id = checked(record.id, "the id", limits.TEXT_LENGTH)
        return CleanPhoto(source, photo_id, *facts, digest, record.stamp, record.fingerprint, record.line)

    def taggings(self, record: Record, owner: str) -> tuple[list[str], list[str] | None]:
        """Return each (tag, user) once, in its first spelling, and in an order that ignores the source's."""
        by_key = dict(map(self.spelled.__getitem__, reversed(record.tags)))
        by_key.pop("", None)
        given: dict[tuple[str, str], str] = {}
        if record.taggers:
            for tag, users in record.taggers.items():
                key, spelling = self.spelled[tag]
                for user in users if key else ():
                    given.setdefault((key, _name(user)), spelling)
                    by_key.pop(key, None)
        count = len(by_key) + len({key for key, _ in given}) if given else len(by_key)
        if count > limits.TAGS_A_PHOTO:
            raise Refused(f"the photo has more than {limits.TAGS_A_PHOTO:,} tags")
        if not given:
            return sorted(by_key.values()), None
        pairs = [(spelling, user) for (_, user), spelling in given.items()]
        pairs = sorted(pairs + [(spelling, owner) for spelling in by_key.values()])
        taggers = [user for _, user in pairs]
        return [spelling for spelling, _ in pairs], taggers if set(taggers) != {owner} else None

    def page(self, record: Record) -> str:
        if is_address(record.page):
            return checked(record.page, "the page's address", limits.TEXT_LENGTH)
        self.warnings.add("page left out: not an http or https address", self.reading.place(record.line, record.id))
        return ""

    def image(self, record: Record) -> str:
        image = checked(record.image, "the picture's address", limits.TEXT_LENGTH)
        if is_address(image) or record.stamp:
            return image
        if Path(image).is_absolute() and self.reading.folder and Path(image).is_relative_to(self.reading.folder):
            image = str(Path(image).relative_to(self.reading.folder))
        path = posixpath.normpath(image.replace("\\", "/"))
        if _SCHEME.match(path) or PureWindowsPath(path).anchor or path.split("/")[0] in {".", ".."}:
            reason = "picture left out: neither an http or https address nor a path below the file's folder"
            self.warnings.add(reason, self.reading.place(record.line, record.id))
            return ""
        return path


@lru_cache(maxsize=2**17)
def _name(user: str) -> str:
    return checked(tidy(user), "a user's name", limits.NAME_LENGTH)


def _pixels(length: int | None) -> int | None:
    return length if length and 0 < length < 2**31 else None
