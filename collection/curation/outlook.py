"""The collection as a curator sees it: nothing hidden, and under rules that the snapshot may not have yet.

A rule laid over a snapshot that already reflects it changes nothing, so there is no need to know which are new.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import TypeVar

import numpy as np

from collection.index.arrays import Bits, Numbers
from collection.index.bitmaps import packed
from collection.index.mask import listed_keys_matching
from collection.index.photos import PhotoDetails
from collection.index.snapshot import SHAPING
from collection.index.subset import Subset
from collection.index.view import Index
from collection.rulebook import Action, Entry, RuleBook, reachable
from collection.text import tag_key

Key = TypeVar("Key")
Item = TypeVar("Item")


class Outlook:
    """Tags go by key here, as they are after all merging, since a new one has no number yet."""

    def __init__(self, public: Index, rules: RuleBook) -> None:
        self.public, self.rules = public, rules
        self.index = Index(public.name, public.facts, public.snapshot, RuleBook())

    def name(self, key: str) -> str:
        if key in self._new_names:
            return self._new_names[key]
        number = self.number(key)
        return self._spellings.get(key, key) if number is None else self.index.tag_names[number]

    def number(self, key: str) -> int | None:
        """Return the snapshot's tag of this very key, if it has not merged it away."""
        number = self.index.tag_number(key)
        return number if number is not None and self.index.tag_keys[number] == key else None

    def former_keys(self, key: str) -> list[str]:
        return self._former_keys.get(key, [])

    def photos_with(self, key: str) -> Subset:
        bits = np.bitwise_or.reduce([self._given(cause) for cause in reachable(self._implied_by, [key])])
        return Subset(self.index, self._untagged(bits, key))

    def with_any(self, tags: Iterable[str]) -> Bits:
        """Return the photos with any of one or more tags, which may be written in any way."""
        bits: Bits = np.bitwise_or.reduce([self.photos_with(self.rules.resolved(tag)).bits for tag in tags])
        return bits

    def count(self, key: str) -> int:
        if key in self.shaped:
            return self.photos_with(key).count
        number = self.number(key)
        return 0 if number is None else self.index.tag_counts.item(number)

    def hidden_by(self, key: str) -> Entry | None:
        """Return a rule that hides the tag, if there is one."""
        if (number := self.number(key)) is not None and not self.public.mask.tags[number]:
            return None
        matching = (rule for rule in self.rules.of(Action.HIDE_PATTERN) if listed_keys_matching([key], rule.tag))
        return self._hidden.get(key) or next(matching, None)

    def photo(self, number: int) -> PhotoDetails:
        photo = self.index.photo(number)
        edits = (rule for rule in self.rules_on(photo) if rule.action == Action.EDIT_PHOTO)
        return photo._replace(**{rule.tag: rule.target for rule in edits})  # type: ignore[arg-type]

    def tags_of(self, photo: PhotoDetails) -> list[str]:
        """Work the photo's tags out from its facts, in alphabetical order."""
        facts, resolved, rules = self.index.facts, self.rules.resolved, self.rules_on(photo)
        texts = [facts.tag_keys[tag] for tag in facts.taggings[photo.number].tolist()]
        given = {*map(resolved, texts), *(resolved(rule.tag) for rule in rules if rule.action == Action.ADD_TAG)}
        removed = {resolved(rule.tag) for rule in rules if rule.action == Action.REMOVE_TAG}
        return sorted(reachable(self._implies, given - removed) - removed)

    def rules_on(self, photo: PhotoDetails) -> list[Entry]:
        return self._by_photo.get((photo.source.name, photo.id), [])

    def photos_named(self, rules: Iterable[Entry]) -> Bits:
        """Return the photos of these rules, but for those that are not in the collection just now."""
        photos, flags = self.index.facts.find_photos(rules), np.zeros(self.index.photo_count, np.bool_)
        flags[photos[photos >= 0]] = True
        return packed(flags)

    def edited_photos(self) -> Bits:
        return self.photos_named(rules[0] for rules in self._by_photo.values())

    @cached_property
    def shaped(self) -> set[str]:
        """The tags whose name or photos a rule changes."""
        return set(map(self.rules.resolved, self._spellings))

    def _given(self, key: str) -> Bits:
        numbers = (self.number(each) for each in (key, *self.former_keys(key)))
        tags: Numbers = np.array([number for number in numbers if number is not None], np.int32)
        bits = self.index.tagged(tags)
        if added := self._by_tag.get((Action.ADD_TAG, key)):
            bits |= self.photos_named(added)
        return self._untagged(bits, key)

    def _untagged(self, bits: Bits, key: str) -> Bits:
        removed = self._by_tag.get((Action.REMOVE_TAG, key))
        return bits & ~self.photos_named(removed) if removed else bits

    @cached_property
    def _spellings(self) -> dict[str, str]:
        texts = dict.fromkeys(text for rule in self.rules.of(*SHAPING) for text in (rule.target, rule.tag) if text)
        return {tag_key(text): text for text in reversed(texts)}

    @cached_property
    def _new_names(self) -> dict[str, str]:
        return {tag_key(rule.target): rule.target for rule in self.rules.of(Action.RENAME)}

    @cached_property
    def _former_keys(self) -> dict[str, list[str]]:
        return _grouped((end, key) for key, end in self.rules.aliases.items())

    @cached_property
    def _implies(self) -> dict[str, list[str]]:
        resolved = self.rules.resolved
        return _grouped((resolved(rule.tag), resolved(rule.target)) for rule in self.rules.of(Action.IMPLY))

    @cached_property
    def _implied_by(self) -> dict[str, list[str]]:
        return _grouped((effect, cause) for cause, effects in self._implies.items() for effect in effects)

    @cached_property
    def _hidden(self) -> dict[str, Entry]:
        return {self.rules.resolved(rule.tag): rule for rule in self.rules.of(Action.HIDE)}

    @cached_property
    def _by_photo(self) -> dict[tuple[str, str], list[Entry]]:
        rules = self.rules.of(Action.ADD_TAG, Action.REMOVE_TAG, Action.EDIT_PHOTO)
        return _grouped(((rule.source, rule.photo), rule) for rule in rules)

    @cached_property
    def _by_tag(self) -> dict[tuple[str, str], list[Entry]]:
        rules = self.rules.of(Action.ADD_TAG, Action.REMOVE_TAG)
        return _grouped(((rule.action, self.rules.resolved(rule.tag)), rule) for rule in rules)


def _grouped(pairs: Iterable[tuple[Key, Item]]) -> dict[Key, list[Item]]:
    groups = defaultdict(list)
    for key, item in pairs:
        groups[key].append(item)
    return dict(groups)
