"""What curators have hidden, worked out from their rules without waiting for a snapshot."""

import fnmatch
import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from collection.index.arrays import Flags, Strings
from collection.records import photo_ref
from collection.rulebook import Action, RuleBook
from collection.text import tag_key

if TYPE_CHECKING:
    from collection.index.view import Index


@dataclass(frozen=True)
class Mask:
    photos: Flags
    tags: Flags
    users: frozenset[int]


def pattern_matcher(pattern: str) -> re.Pattern[str]:
    """Compile a pattern over tags' keys, in which only * and ? are special."""
    return re.compile(fnmatch.translate(tag_key(pattern).replace("[", "[[]")))


def keys_matching(keys: Strings, pattern: str) -> list[int]:
    matcher = pattern_matcher(pattern)
    longest_literal = max(re.split(r"[*?]", tag_key(pattern)), key=len)
    return [number for number in keys.containing(longest_literal).tolist() if matcher.match(keys[number])]


def build_mask(index: "Index", rules: RuleBook) -> Mask:
    facts = index.facts
    users = {facts.user_names.find(entry.tag) for entry in rules.of(Action.HIDE_USER)}
    hidden_users = frozenset(user for user in users if user is not None)
    photos = np.isin(facts.owners, list(hidden_users))
    found = (facts.find_photo(photo_ref(entry.source, entry.photo)) for entry in rules.of(Action.HIDE_PHOTO))
    photos[[photo for photo in found if photo is not None]] = True
    return Mask(photos, _hidden_tags(index, rules), hidden_users)


def _hidden_tags(index: "Index", rules: RuleBook) -> Flags:
    keys = {tag_key(entry.tag) for entry in rules.of(Action.HIDE)}
    patterns = [entry.tag for entry in rules.of(Action.HIDE_PATTERN)]
    matchers = [pattern_matcher(pattern) for pattern in patterns]
    # The snapshot may be older than a merge or a new name, and still know a hidden tag by another key.
    keys |= {key for key, end in rules.aliases.items() if end in keys or any(each.match(end) for each in matchers)}
    hidden = np.zeros(index.tag_count, np.bool_)
    hidden[[tag for tag in map(index.tag_number, keys) if tag is not None]] = True
    for pattern in patterns:
        hidden[keys_matching(index.tag_keys, pattern)] = True
    return hidden
