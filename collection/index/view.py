"""A snapshot as visitors may see it: with what curators have hidden masked out."""

import hashlib
from collections.abc import Iterable
from functools import cached_property

import numpy as np
import orjson

from collection.index import kernels, selection
from collection.index.arrays import Bits, Numbers, Rows, offsets
from collection.index.bitmaps import packed, words_for
from collection.index.facts import Facts
from collection.index.mask import build_mask
from collection.index.photos import PhotoDetails
from collection.index.snapshot import Snapshot
from collection.index.store import read_only
from collection.index.subset import Subset
from collection.query import Query
from collection.rulebook import HIDING, RuleBook
from collection.text import tag_key


class Index:
    """The arrays still hold what is hidden; `tag_counts`, `everything` and every method leave it out.

    An index made with an empty `RuleBook` is the curator's view, in which nothing is hidden.
    """

    def __init__(self, snapshot_name: str, facts: Facts, snapshot: Snapshot, rules: RuleBook) -> None:
        self.name = hashlib.blake2b(repr((snapshot_name, rules.of(*HIDING))).encode(), digest_size=12).hexdigest()
        self.facts, self.snapshot = facts, snapshot
        self.photo_count, self.tag_count = len(facts.refs), len(snapshot.tag_keys)
        self.photo_tags, self.votes, self.tag_photos = snapshot.photo_tags, snapshot.votes, snapshot.tag_photos
        self.tag_keys, self.tag_names, self.tag_users = snapshot.tag_keys, snapshot.tag_names, snapshot.tag_users
        self.owners, self.owner_names = facts.owners, facts.user_names

        self.mask = build_mask(self, rules)
        self.everything = Subset(self, packed(~self.mask.photos))
        counts = self.tag_photos.lengths.astype(np.int32) - self.count_tags(packed(self.mask.photos))
        counts[self.mask.tags] = 0
        self.tag_counts: Numbers = read_only(counts)

    def select(self, query: Query) -> Subset:
        return Subset(self, selection.matching_photos(self, query))

    def with_any(self, tags: Iterable[int]) -> Subset:
        return Subset(self, self.tagged(np.fromiter(tags, np.int32)) & self.everything.bits)

    def tagged(self, tags: Numbers) -> Bits:
        """Return the photos, hidden ones too, that carry any of these tags that is visible."""
        bits = np.zeros(words_for(self.photo_count), np.uint64)
        rows = self.tag_photos
        kernels.add_rows(bits, tags[self.tag_counts[tags] > 0], rows.starts, rows.items, self.snapshot.tag_bitmaps)
        return bits

    def count_tags(self, photos: Bits) -> Numbers:
        """Count every tag, hidden ones too, on these photos."""
        counts: Numbers = kernels.count_items(photos, self.photo_tags.starts, self.photo_tags.items, self.tag_count)
        return counts

    def tag_number(self, text: str) -> int | None:
        """Return the tag that a text names or was merged into, even if it is hidden."""
        key = tag_key(text)
        if (fact := self.facts.tag_keys.find(key)) is not None:
            return int(self.snapshot.fact_tags[fact])
        coined = self.snapshot.coined_keys.find(key)
        return None if coined is None else int(self.snapshot.coined_tags[coined])

    def find_tag(self, text: str) -> int | None:
        tag = self.tag_number(text)
        return tag if tag is not None and self.tag_counts[tag] else None

    def find_tags(self, texts: Iterable[str]) -> list[int]:
        return [tag for tag in map(self.find_tag, texts) if tag is not None]

    def find_photo(self, ref: int) -> int | None:
        photo = self.facts.find_photo(ref)
        return None if photo is None or self.mask.photos[photo] else photo

    def photo(self, number: int) -> PhotoDetails:
        facts = self.facts
        source = facts.sources[facts.photo_sources.item(number)]
        return PhotoDetails._make((*orjson.loads(facts.details[number]), number, facts.refs.item(number), source))

    def tags_of(self, photo: int) -> list[int]:
        """Return the photo's visible tags, the commonest first."""
        tags = self.photo_tags[photo]
        visible: list[int] = (tags[self.tag_counts[tags] > 0] if self.hides_tags else tags).tolist()
        return visible

    def taggers_of(self, photo: int) -> dict[int, list[str]]:
        """Return who gave the photo each of its visible tags: nobody for a rule's, and "" for an unnamed user."""
        taggers: dict[int, dict[str, None]] = {tag: {} for tag in self.tags_of(photo)}
        span = slice(*self.facts.taggings.starts[photo : photo + 2])
        tags = self.snapshot.fact_tags[self.facts.taggings.items[span]]
        for tag, user in zip(tags.tolist(), self.facts.tagging_users[span].tolist(), strict=True):
            if tag in taggers and user not in self.mask.users:
                taggers[tag][self.owner_names[user] if user >= 0 else ""] = None
        return {tag: list(users) for tag, users in taggers.items()}

    @cached_property
    def has_owners(self) -> bool:
        return bool((self.owners >= 0).any())

    @cached_property
    def hides_tags(self) -> bool:
        return bool(self.mask.tags.any())

    def visible_photo_tags(self) -> Rows:
        """Return each photo's visible tags, and none for a hidden photo."""
        rows = self.photo_tags
        if not (self.hides_tags or self.mask.photos.any()):
            return rows
        kept = ~self.mask.tags[rows.items] & ~np.repeat(self.mask.photos, rows.lengths)
        return read_only(Rows(offsets(kept.view(np.uint8))[rows.starts], rows.items[kept]))
