"""The photo-by-tag matrix in both orientations, with curators' rules on tags applied."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from collection.index.arrays import Bits, Numbers, Rows, Strings, pair_counts
from collection.index.bitmaps import packed, words_for
from collection.index.facts import Facts
from collection.index.words import Words
from collection.rulebook import Action, Entry, RuleBook, reachable
from collection.text import tag_key, tidy

SHAPING = (Action.MERGE, Action.RENAME, Action.IMPLY, Action.ADD_TAG, Action.REMOVE_TAG)
# A tag on at least one photo in this many also gets a bitmap, which is then quicker to count than its list.
BITMAP_SHARE = 128


@dataclass(frozen=True, eq=False)
class Snapshot:
    """Tags are numbered by falling frequency. Those merged away keep a number, and have no photos."""

    photo_tags: Rows
    votes: NDArray[np.uint16]  # beside `photo_tags.items`: how many users gave that tag
    tag_photos: Rows
    tag_bitmaps: Bits  # a line for each of the commonest tags
    tag_keys: Strings
    tag_names: Strings
    tag_users: Numbers
    fact_tags: Numbers  # what each of the facts' tags has become
    coined_keys: Strings  # sorted: the tags that only rules name
    coined_words: Words
    coined_tags: Numbers


class _Taggings(NamedTuple):
    photos: Numbers
    tags: Numbers
    users: Numbers

    def plus(self, photos: Numbers, tags: Numbers, users: Numbers) -> "_Taggings":
        return _Taggings(*map(np.concatenate, zip(self, (photos, tags, users), strict=True))) if len(tags) else self

    def without(self, photos: Numbers, tags: Numbers) -> "_Taggings":
        if not len(tags):
            return self
        suspects = np.flatnonzero(np.isin(self.photos, photos, kind="table"))
        pairs = self.photos[suspects].astype(np.int64) << 32 | self.tags[suspects]
        gone = suspects[np.isin(pairs, photos.astype(np.int64) << 32 | tags)]
        return _Taggings(*(np.delete(column, gone) for column in self))


class _Vocabulary:
    """The facts' tags, then those that only rules name, and where merging takes each."""

    def __init__(self, facts: Facts, rules: RuleBook) -> None:
        self.facts = facts
        texts = [text for entry in rules.of(*SHAPING) for text in (entry.target, entry.tag) if text]
        spelled = {tag_key(text): tidy(text) for text in reversed(texts)}
        found = {key: facts.tag_keys.find(key) for key in spelled}
        self.coined = sorted(key for key, number in found.items() if number is None)
        self.numbers = {key: number for key, number in found.items() if number is not None}
        self.numbers |= {key: len(facts.tag_keys) + place for place, key in enumerate(self.coined)}
        self.keys = facts.tag_keys + Strings.of(self.coined)
        self.merged = np.arange(len(self.keys), dtype=np.int32)
        for key, target in rules.aliases.items():
            self.merged[self.numbers[key]] = self.numbers[target]

        renamed = {self.numbers[tag_key(entry.target)]: tidy(entry.target) for entry in rules.of(Action.RENAME)}
        name_of = np.arange(len(self.keys))
        name_of[list(renamed)] = len(self.keys) + np.arange(len(renamed))
        names = facts.tag_names + Strings.of([*map(spelled.__getitem__, self.coined), *renamed.values()])
        self.names = names.take(name_of)

    def tag(self, text: str) -> int:
        return int(self.merged[self.numbers[tag_key(text)]])

    def on_photos(self, entries: list[Entry]) -> tuple[Numbers, Numbers]:
        """Return the photos and tags of these rules, but for photos that are not in the collection just now."""
        photos = self.facts.find_photos(entries)
        tags = np.array([self.tag(entry.tag) for entry in entries], np.int32)
        return photos[photos >= 0], tags[photos >= 0]


def build_snapshot(facts: Facts, rules: RuleBook) -> Snapshot:
    vocabulary = _Vocabulary(facts, rules)
    photos, tags, users = _ruled_taggings(facts, rules, vocabulary)
    photo_count, tag_count = len(facts.refs), len(vocabulary.keys)

    by_tag = pair_counts(tags, photos, (tag_count, photo_count))
    order = np.argsort(-np.diff(by_tag.indptr), kind="stable")
    numbers = np.argsort(order).astype(np.int32)
    by_tag = by_tag[order]
    by_photo = by_tag.tocsc()
    tag_photos = Rows.of(by_tag)
    known = users >= 0
    by_user = pair_counts(users[known], tags[known], (len(facts.user_names), tag_count)).indices
    return Snapshot(
        photo_tags=Rows.of(by_photo),
        votes=np.minimum(by_photo.data, np.iinfo(np.uint16).max).astype(np.uint16),
        tag_photos=tag_photos,
        tag_bitmaps=_bitmaps(tag_photos, photo_count),
        tag_keys=vocabulary.keys.take(order),
        tag_names=vocabulary.names.take(order),
        tag_users=np.bincount(by_user, minlength=tag_count).astype(np.int32)[order],
        fact_tags=numbers[vocabulary.merged[: len(facts.tag_keys)]],
        coined_keys=Strings.of(vocabulary.coined),
        coined_words=Words.of(vocabulary.coined),
        coined_tags=numbers[vocabulary.merged[len(facts.tag_keys) :]],
    )


def _ruled_taggings(facts: Facts, rules: RuleBook, vocabulary: _Vocabulary) -> _Taggings:
    taggings = _Taggings(facts.taggings.row_of_items(), vocabulary.merged[facts.taggings.items], facts.tagging_users)
    photos, tags = vocabulary.on_photos(rules.of(Action.ADD_TAG))
    removed = vocabulary.on_photos(rules.of(Action.REMOVE_TAG))
    taggings = taggings.plus(photos, tags, facts.owners[photos]).without(*removed)
    if not rules.of(Action.IMPLY):
        return taggings
    implied = _implications(rules, vocabulary)
    causes = np.flatnonzero(implied.lengths.astype(bool)[taggings.tags])
    effects = implied.take(taggings.tags[causes])
    causes = causes[effects.row_of_items()]
    # A tag that a curator took off a photo stays off, even where another of its tags implies it.
    return taggings.plus(taggings.photos[causes], effects.items, taggings.users[causes]).without(*removed)


def _implications(rules: RuleBook, vocabulary: _Vocabulary) -> Rows:
    """Return, for each tag, all that it implies, directly or through others."""
    direct: dict[int, set[int]] = defaultdict(set)
    for entry in rules.of(Action.IMPLY):
        direct[vocabulary.tag(entry.tag)].add(vocabulary.tag(entry.target))
    pairs = [(tag, further) for tag in direct for further in reachable(direct, [tag]) - {tag}]
    causes, effects = np.array(pairs, np.int32).reshape(-1, 2).T
    return Rows.of(pair_counts(causes, effects, (len(vocabulary.keys), len(vocabulary.keys))))


def _bitmaps(tag_photos: Rows, photo_count: int) -> Bits:
    common = int(np.count_nonzero(tag_photos.lengths * BITMAP_SHARE > photo_count))
    bitmaps = np.empty((common, words_for(photo_count)), np.uint64)
    for tag in range(common):
        flags = np.zeros(photo_count, np.bool_)
        flags[tag_photos[tag]] = True
        bitmaps[tag] = packed(flags)
    return bitmaps
