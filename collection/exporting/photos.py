"""The photos to export: as visitors see them, or as they were imported."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from collection.edition import current_edition, stale_lanes
from collection.exporting.formats import ExportedPhoto
from collection.index.facts import build_facts
from collection.index.photos import PhotoDetails
from collection.index.snapshot import build_snapshot
from collection.index.store import read_only
from collection.locks import exclusive
from collection.models import Rule
from collection.rulebook import Action
from collection.tables import read_tables

if TYPE_CHECKING:
    from collection.index.view import Index


def newest_index() -> "Index":
    """Return the site's index if it is up to date. Else build one in memory, which spares mining the meanings."""
    from collection.index.view import Index

    if "browse" not in stale_lanes():
        return current_edition().index
    with exclusive("import"):
        rules = Rule.book()
        facts = read_only(build_facts(read_tables(), rules.of(Action.EDIT_PHOTO)))
    return Index("export", facts, read_only(build_snapshot(facts, rules)), rules)


def visible_photos(
    index: "Index", numbers: Iterable[int], image: Callable[[PhotoDetails], str] = lambda photo: photo.image
) -> Iterator[ExportedPhoto]:
    name = cache(index.tag_names.__getitem__)
    starts, users = index.facts.taggings.starts, index.facts.tagging_users
    for number in map(int, numbers):
        photo = index.photo(number)
        taggers = None
        if set(users[starts.item(number) : starts.item(number + 1)].tolist()) - {index.owners.item(number)}:
            taggers = _others({name(tag): names for tag, names in index.taggers_of(number).items()}, photo.owner)
        tags = list(map(name, index.tags_of(number)))
        yield ExportedPhoto(
            *(photo.id, photo.title, photo.owner, tags, photo.taken, image(photo), photo.page, photo.license),
            *(photo.width, photo.height, photo.source.name, taggers),
        )


def imported_photos() -> Iterator[ExportedPhoto]:
    """Yield the facts, each tagging in its own spelling, whatever the rules say. Imports wait meanwhile."""
    with exclusive("import"):
        tables = read_tables()
        taggings = tables.taggings[np.argsort(tables.taggings[:, 0], kind="stable")]
        rows = np.ascontiguousarray(taggings[:, 0])
        for photo in tables.photos:
            start, end = rows.searchsorted(np.array([photo.row, photo.row + 1], rows.dtype))
            taggers: dict[str, list[str]] = defaultdict(list)
            for _, tag, user, spelling in taggings[start:end].tolist():
                taggers[tables.spellings[spelling] if spelling else tables.tags[tag]].append(tables.users.get(user, ""))
            # Once two users spell a tag differently, the owner's spelling has to be stated too.
            stated = dict(taggers) if _others(taggers, photo.owner) else None
            yield ExportedPhoto(
                *(photo.id, photo.title, photo.owner, list(taggers), photo.taken, photo.image, photo.page),
                *(photo.license, photo.width, photo.height, photo.source, stated),
            )


def _others(taggers: Mapping[str, list[str]], owner: str) -> dict[str, list[str]]:
    return {tag: users for tag, users in taggers.items() if users and users != [owner]}
