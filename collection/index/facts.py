"""The imported photos and taggings as arrays, before any rule on tags."""

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import orjson
from numpy.typing import NDArray

from collection.index.arrays import Numbers, Rows, Strings, offsets
from collection.index.words import Words
from collection.records import photo_ref
from collection.rulebook import Entry
from collection.text import fold

UNDATED = np.datetime64("NaT", "s").astype(np.int64)
EDITABLE_FIELDS = ("title", "owner", "taken", "license")


class SourceInfo(NamedTuple):
    name: str
    kind: str = ""
    folder: str = ""
    notice: str = ""


class PhotoRow(NamedTuple):
    row: int
    source: str
    id: str
    title: str
    owner: str
    taken: str
    image: str
    page: str
    license: str
    width: int | None
    height: int | None


@dataclass(frozen=True)
class Tables:
    """The database's tables, by their own row numbers, which start at 1."""

    sources: list[SourceInfo]
    photos: Iterable[PhotoRow]  # by rising row
    taggings: Numbers  # a line each: photo, tag, user, spelling; 0 for none
    tags: Mapping[int, str]
    users: Mapping[int, str]
    spellings: Mapping[int, str]


@dataclass(frozen=True, eq=False)
class Facts:
    """Photos are numbered newest first, then the undated as imported; tags by key and users by name."""

    sources: list[SourceInfo]
    photo_sources: Numbers
    refs: NDArray[np.int64]
    ref_order: Numbers
    details: Strings  # a JSON list for each photo
    taken: NDArray[np.int64]  # seconds
    owners: Numbers  # -1 for none
    orders: dict[str, Numbers]  # the photos in each sort order but the newest first
    title_words: Words
    user_names: Strings
    user_search: Strings  # the same names, folded
    taggings: Rows  # for each photo, the tag of each of its taggings
    tagging_users: Numbers
    tag_keys: Strings
    tag_names: Strings
    tag_words: Words

    @property
    def has_dates(self) -> bool:
        return bool(len(self.taken) and self.taken[0] != UNDATED)

    def find_photo(self, ref: int) -> int | None:
        place = bisect_left(self.ref_order, ref, key=self.refs.item)
        if place < len(self.refs) and self.refs.item(self.ref_order[place]) == ref:
            return int(self.ref_order[place])
        return None

    def find_photos(self, rules: Iterable[Entry]) -> Numbers:
        """Return the photo that each rule names, or -1 for one that is not in the collection just now."""
        wanted = np.array([photo_ref(rule.source, rule.photo) for rule in rules], np.int64)
        if not len(self.refs):
            return np.full(len(wanted), -1, np.int32)
        # One binary search for all at once. numpy's own would first copy the whole of `ref_order`.
        places = np.zeros(len(wanted), np.int64)
        for power in reversed(range(len(self.refs).bit_length())):
            further = np.minimum(places + 2**power, len(self.refs) - 1)
            places = np.where(self.refs[self.ref_order[further]] <= wanted, further, places)
        photos = self.ref_order[places]
        return np.where(self.refs[photos] == wanted, photos, np.int32(-1))


def build_facts(tables: Tables, edits: Iterable[Entry] = ()) -> Facts:
    """Turn the tables into arrays, with curators' edits of titles, owners, dates and licences laid over them."""
    photos = _PhotoColumns(tables, edits)
    taken = np.array(photos.taken, "datetime64[s]").astype(np.int64)
    order = np.argsort(~taken, kind="stable")
    taken, refs = taken[order], np.array(photos.refs, np.int64)[order]
    titles = [photos.titles[photo] for photo in order.tolist()]
    details = photos.take_details(order)

    photo_of, tag_rows, user_rows, spelling_rows = tables.taggings.T
    photo_of = _renumbered(photo_of, np.array(photos.rows, np.int64)[order], np.arange(len(order)))
    # Taggings of staged or replaced photos sort to the front, and are cut off.
    kept = np.argsort(photo_of, kind="stable")[np.count_nonzero(photo_of < 0) :]
    tag_rows, user_rows = tag_rows[kept], user_rows[kept]

    used_tags = sorted(_used(tag_rows), key=tables.tags.__getitem__)
    keys = [tables.tags[row] for row in used_tags]
    tags = _renumbered(tag_rows, np.array(used_tags, np.int64), np.arange(len(keys)))
    taggers = {row: tables.users[row] for row in _used(user_rows)}
    user_names = sorted({*taggers.values(), *photos.owners} - {""})
    users = {name: number for number, name in enumerate(user_names)}
    return Facts(
        sources=tables.sources,
        photo_sources=np.array(photos.sources, np.int32)[order],
        refs=refs,
        ref_order=np.argsort(refs).astype(np.int32),
        details=details,
        taken=taken,
        owners=np.array([users.get(name, -1) for name in photos.owners], np.int32)[order],
        orders=_orders(taken, titles, refs),
        title_words=Words.of(titles),
        user_names=Strings.of(user_names),
        user_search=Strings.of(map(fold, user_names)),
        taggings=Rows(offsets(np.bincount(photo_of[kept], minlength=len(order))), tags),
        tagging_users=_renumbered(user_rows, np.array([*taggers], np.int64), [users[n] for n in taggers.values()]),
        tag_keys=Strings.of(keys),
        tag_names=Strings.of(_commonest_spellings(keys, tags, spelling_rows[kept], tables.spellings)),
        tag_words=Words.of(keys),
    )


class _PhotoColumns:
    """One pass over the photos that keeps only what the arrays need, which halves the peak memory."""

    def __init__(self, tables: Tables, edits: Iterable[Entry]) -> None:
        changes: dict[tuple[str, str], dict[str, Any]] = {}
        for edit in edits:
            changes.setdefault((edit.source, edit.photo), {})[edit.tag] = edit.target
        sources = {source.name: number for number, source in enumerate(tables.sources)}
        self.rows, self.refs, self.sources = array("q"), array("q"), array("i")
        self.titles: list[str] = []
        self.owners: list[str] = []
        self.taken: list[str] = []
        self.details: list[bytes] = []
        for photo in tables.photos:
            if changes and (change := changes.get((photo.source, photo.id))):
                photo = photo._replace(**change)
            self.rows.append(photo.row)
            self.refs.append(photo_ref(photo.source, photo.id))
            self.sources.append(sources[photo.source])
            self.titles.append(photo.title)
            self.owners.append(photo.owner)
            self.taken.append(photo.taken)
            # orjson's result keeps its whole buffer of a kilobyte or more; the copy is only as long as the text.
            self.details.append(memoryview(orjson.dumps(photo[2:])).tobytes())

    def take_details(self, order: NDArray[np.int64]) -> Strings:
        """Pack the details in this order, and free their loose copies."""
        loose, self.details = self.details, []
        return Strings.of_bytes([loose[photo] for photo in order.tolist()])


def _used(rows: Numbers) -> list[int]:
    used: list[int] = (np.flatnonzero(np.bincount(rows)[1:]) + 1).tolist()
    return used


def _renumbered(values: Numbers, old: NDArray[np.int64], new: Any) -> Numbers:
    """Replace each old number by its new one, and any other by -1."""
    table = np.full(max(values.max(initial=0), old.max(initial=0)) + 1, -1, np.int32)
    table[old] = new
    return table[values]


def _orders(taken: NDArray[np.int64], titles: list[str], refs: NDArray[np.int64]) -> dict[str, Numbers]:
    alphabetical = [fold(title) or "\U0010ffff" for title in titles]
    return {
        "oldest": np.lexsort((taken, taken == UNDATED)).astype(np.int32),
        "title": np.array(sorted(range(len(titles)), key=alphabetical.__getitem__), np.int32),
        "shuffled": np.argsort(refs & 0xFFFFFFFF, kind="stable").astype(np.int32),
    }


def _commonest_spellings(keys: list[str], tags: Numbers, spellings: Numbers, texts: Mapping[int, str]) -> list[str]:
    """Return each tag's most used spelling; of equally used ones, that which comes first."""
    forms = np.where(spellings > 0, len(keys) + spellings, tags)
    uses = np.bincount(forms)
    first = np.full(len(uses), len(forms), np.int32)
    np.minimum.at(first, forms, np.arange(len(forms), dtype=np.int32))
    used = np.flatnonzero(uses)
    names = list(keys)
    # The best form of each tag is written last.
    used = used[np.lexsort((-first[used], uses[used]))]
    for form, tag in zip(used.tolist(), tags[first[used]].tolist(), strict=True):
        names[tag] = keys[tag] if form < len(keys) else texts[form - len(keys)]
    return names
