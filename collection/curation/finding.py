"""Searching, filtering and sorting photos, tags and users, in the arrays: the database has no indexes for it."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from collection.curation.outlook import Outlook
from collection.index.arrays import Flags, Numbers, Offsets
from collection.index.bitmaps import packed
from collection.index.facts import Facts
from collection.index.mask import keys_matching, listed_keys_matching
from collection.index.selection import matching_tags
from collection.index.subset import Subset
from collection.index.words import terms_of
from collection.query import Query
from collection.rulebook import Action, Entry
from collection.text import fold

PHOTO_FILTERS = {"visible": "Visible", "hidden": "Hidden", "edited": "Edited", "untagged": "Without tags"}
TAG_FILTERS = {
    "visible": "Visible",
    "hidden": "Hidden",
    "changed": "Changed by rules",
    "private": "Given by one user",
    "once": "On one photo",
}
USER_FILTERS = {"visible": "Visible", "hidden": "Hidden"}
TAG_SORTS = {"photos": "Most photos", "users": "Most users", "name": "By name"}
USER_SORTS = {"photos": "Most photos", "taggings": "Most tags given", "name": "By name"}
CHUNK = 2**18  # small enough to stay in the processor's cache


def find_photos(outlook: Outlook, query: Query, source: str = "", show: str = "") -> Subset:
    """Besides what a visitor's search finds, the text finds the photo that has it as its id."""
    index, facts = outlook.index, outlook.index.facts
    bits = index.select(Query(text=query.text)).bits
    if query.text:
        bits |= outlook.photos_named(Entry("", source=each.name, photo=query.text) for each in facts.sources)
    bits &= index.select(Query(owner=query.owner, since=query.since, until=query.until)).bits
    for clause in query.clauses:
        bits &= outlook.with_any(clause)
    if query.excluded:
        bits &= ~outlook.with_any(query.excluded)
    if source:
        bits &= packed(np.array([each.name == source for each in facts.sources], np.bool_)[facts.photo_sources])
    match show:
        case "visible":
            bits &= outlook.public.everything.bits
        case "hidden":
            bits &= ~outlook.public.everything.bits
        case "edited":
            bits &= outlook.edited_photos()
        case "untagged":
            bits &= packed(index.photo_tags.lengths == 0) & ~outlook.photos_named(outlook.rules.of(Action.ADD_TAG))
    return Subset(index, bits)


@dataclass(frozen=True)
class FoundTags:
    """Keys, for a paginator: first the tags that are too new to have a number."""

    outlook: Outlook
    new: list[str]
    numbers: Numbers

    def __len__(self) -> int:
        return len(self.new) + len(self.numbers)

    def __getitem__(self, span: slice) -> list[str]:
        numbers = self.numbers[max(span.start - len(self.new), 0) : max(span.stop - len(self.new), 0)]
        return self.new[span] + self.outlook.index.tag_keys.take(numbers).tolist()


def find_tags(outlook: Outlook, text: str = "", show: str = "", sort: str = "") -> FoundTags:
    """A text with * or ? is a pattern, as in a rule that hides by one."""
    index, found = outlook.index, np.zeros(outlook.index.tag_count, np.bool_)
    new = sorted(key for key in outlook.shaped if not _has_photos(outlook, key) and outlook.count(key))
    if "*" in text or "?" in text:
        found[keys_matching(index.tag_keys, text)] = True
        new = listed_keys_matching(new, text)
    else:
        found[matching_tags(index, text)] = True
        new = [key for key in new if all(term in fold(key) for term in terms_of(text))]
    for key, end in outlook.rules.aliases.items():
        if (number := outlook.number(key)) is not None and found[number]:
            found[number] = False
            found[_numbers(outlook, [end])] = True
    found &= (index.tag_counts > 0) & _tags_shown(outlook, show)
    if show in ("visible", "hidden", "private", "once"):
        new = [key for key in new if show == ("hidden" if outlook.hidden_by(key) else "visible")]
    numbers = np.flatnonzero(found).astype(np.int32)
    if sort in ("users", "name"):
        ranks = -index.tag_users if sort == "users" else _alphabetical_ranks(outlook)
        numbers = numbers[np.argsort(ranks[numbers], kind="stable")]
    return FoundTags(outlook, new, numbers)


def _has_photos(outlook: Outlook, key: str) -> bool:
    return bool(outlook.index.tag_counts[_numbers(outlook, [key])].any())


def _numbers(outlook: Outlook, keys: Iterable[str]) -> list[int]:
    return [number for number in map(outlook.number, keys) if number is not None]


def _tags_shown(outlook: Outlook, show: str) -> Flags | bool:
    index = outlook.index
    if show == "changed":
        return np.isin(np.arange(index.tag_count), _numbers(outlook, outlook.shaped))
    hidden = outlook.public.mask.tags
    filters: dict[str, Flags] = {
        "visible": ~hidden,
        "hidden": hidden,
        "private": index.tag_users == 1,
        "once": index.tag_counts == 1,
    }
    return filters.get(show, True)


def _alphabetical_ranks(outlook: Outlook) -> Offsets:
    """The facts' keys are sorted already, and the few that rules coined go between them."""
    index, keys = outlook.index, outlook.index.facts.tag_keys
    ranks = np.zeros(index.tag_count, np.int64)
    ranks[index.snapshot.fact_tags] = 2 * np.arange(len(keys)) + 1
    for key in outlook.shaped:
        ranks[_numbers(outlook, [key])] = 2 * bisect_left(keys, key)
    return ranks


@lru_cache(maxsize=1)
def user_activity(facts: Facts) -> dict[str, Offsets]:
    """Count each user's `photos` and `taggings`."""

    def counts(users: Numbers) -> Offsets:
        total = np.zeros(len(facts.user_names) + 1, np.int64)
        for start in range(0, len(users), CHUNK):
            total += np.bincount(users[start : start + CHUNK] + 1, minlength=len(total))
        return total[1:]

    return {"photos": counts(facts.owners), "taggings": counts(facts.tagging_users)}


def find_users(outlook: Outlook, text: str = "", show: str = "", sort: str = "") -> Numbers:
    facts = outlook.index.facts
    users = facts.user_search.containing(fold(text))
    if show in USER_FILTERS:
        users = users[np.isin(users, list(outlook.public.mask.users), invert=show == "visible")]
    if sort == "name":
        return users
    activity = user_activity(facts)
    return users[np.argsort(-activity.get(sort, activity["photos"])[users], kind="stable")]
