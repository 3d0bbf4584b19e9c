"""What curators have hidden, worked out from their rules without waiting for a snapshot."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from collection.index.arrays import Flags, Numbers, Strings
from collection.index.kernels import texts_like
from collection.index.store import read_only
from collection.rulebook import Action, RuleBook
from collection.text import tag_key

if TYPE_CHECKING:
    from collection.index.view import Index


@dataclass(frozen=True)
class Mask:
    photos: Flags
    tags: Flags
    users: frozenset[int]


def keys_matching(keys: Strings, pattern: str) -> Numbers:
    """Return the numbers of the keys that a pattern matches, in which only * and ? are special."""
    found: Numbers = texts_like(keys.starts, keys.data, np.frombuffer(tag_key(pattern).encode(), np.uint8))
    return found


def listed_keys_matching(keys: Sequence[str], pattern: str) -> list[str]:
    return [keys[number] for number in keys_matching(read_only(Strings.of(keys)), pattern)]


def build_mask(index: "Index", rules: RuleBook) -> Mask:
    facts = index.facts
    users = {facts.user_names.find(entry.tag) for entry in rules.of(Action.HIDE_USER)}
    hidden_users = frozenset(user for user in users if user is not None)
    photos = np.isin(facts.owners, list(hidden_users))
    found = facts.find_photos(rules.of(Action.HIDE_PHOTO))
    photos[found[found >= 0]] = True
    return Mask(photos, _hidden_tags(index, rules), hidden_users)


def _hidden_tags(index: "Index", rules: RuleBook) -> Flags:
    keys = {tag_key(entry.tag) for entry in rules.of(Action.HIDE)}
    patterns = [entry.tag for entry in rules.of(Action.HIDE_PATTERN)]
    ends = list(set(rules.aliases.values()))
    keys.update(end for pattern in patterns for end in listed_keys_matching(ends, pattern))
    # The snapshot may be older than a merge or a new name, and still know a hidden tag by another key.
    keys |= {key for key, end in rules.aliases.items() if end in keys}
    hidden = np.zeros(index.tag_count, np.bool_)
    hidden[[tag for tag in map(index.tag_number, keys) if tag is not None]] = True
    for pattern in patterns:
        hidden[keys_matching(index.tag_keys, pattern)] = True
    return hidden
