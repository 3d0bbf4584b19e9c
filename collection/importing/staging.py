"""Writing an import where nobody sees it yet, and making all of it visible at once."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from django.db import transaction

from collection.importing.bulk import KEYS_A_QUERY, Names, insert, next_id, slices
from collection.importing.cleaning import CleanPhoto
from collection.models import Photo, Source, Spelling, State, Tag, Tagging, User
from collection.signals import changing
from collection.text import tag_key

ROWS_A_TRANSACTION = 40_000  # about a tenth of a second, which is all that another writer has to wait
PHOTO_COLUMNS = (
    *("id", "source_id", "key", "title", "owner_id", "taken", "image", "page", "license", "width", "height"),
    *("digest", "stamp", "fingerprint", "batch"),
)
TAGGING_COLUMNS = ("photo_id", "tag_id", "spelling_id", "user_id")


class DryStage:
    """Takes changes and forgets them."""

    def describe(self, source: Source) -> None:
        """Stage the source's new place and notice."""

    def add(self, source: Source, photo: CleanPhoto) -> None:
        """Stage a new row."""

    def retire(self, rows: Sequence[int]) -> None:
        """Stage the removal of rows."""

    def restamp(self, row: int, photo: CleanPhoto) -> None:
        """Note that a file was touched, though its facts are the same."""

    def flush(self) -> None:
        """Write what is waiting, still unseen."""

    def publish(self) -> None:
        """Make everything visible."""


class Stage(DryStage):
    """Needs the import lock, and a database swept of earlier stages."""

    def __init__(self) -> None:
        self.batch = State.read().batch + 1
        self.changed = False
        self._sources: list[Source] = []
        self._photos: list[tuple[int, CleanPhoto]] = []
        self._retired: list[int] = []
        self._restamped: list[Photo] = []
        self._waiting = 0
        self._next_row = next_id(Photo)
        self._users, self._tags, self._texts = Names(User, "name"), Names(Tag, "key"), Names(Spelling, "text")
        self._codes: dict[str, int] = {}  # by spelling: the tag's number, and above it the spelling's

    def describe(self, source: Source) -> None:
        self._sources.append(source)
        # The index holds these three, so a moved folder is a change even if no photo is.
        same = Source.objects.filter(pk=source.pk, kind=source.kind, folder=source.folder, notice=source.notice)
        self.changed |= source.pk is not None and not same.exists()

    def add(self, source: Source, photo: CleanPhoto) -> None:
        if source.pk is None:
            source.save()
        self._photos.append((source.pk, photo))
        self._count(len(photo.spellings) + 4)

    def retire(self, rows: Sequence[int]) -> None:
        for part in slices(rows, KEYS_A_QUERY):
            self._retired += part
            self._count(4 * len(part))

    def restamp(self, row: int, photo: CleanPhoto) -> None:
        self._restamped.append(Photo(pk=row, stamp=photo.stamp, fingerprint=photo.fingerprint))
        self._count(40)

    def _count(self, rows: int) -> None:
        self._waiting += rows
        if self._waiting >= ROWS_A_TRANSACTION:
            self.flush()

    def flush(self) -> None:
        if (self._photos or self._retired) and not self.changed:
            # Asked now as well as at the end, so that a veto comes before the work.
            changing.send(Stage, actions=set())
            self.changed = True
        with transaction.atomic():
            if self._photos:
                self._write_photos()
            for rows in slices(self._retired, KEYS_A_QUERY):
                Photo.objects.filter(pk__in=rows).update(retired=self.batch)
            Photo.objects.bulk_update(self._restamped, ["stamp", "fingerprint"], batch_size=100)
        self._photos, self._retired, self._restamped, self._waiting = [], [], [], 0

    def publish(self) -> None:
        self.flush()
        with transaction.atomic():
            State.lock()
            for source in self._sources:
                if source.pk is not None:
                    source.save()
            if self.changed:
                changing.send(Stage, actions=set())
                State.advance(self.batch)

    def _write_photos(self) -> None:
        photos = [photo for _, photo in self._photos]
        users, first = self._users, self._next_row
        self._next_row += len(photos)
        users.learn({photo.owner for photo in photos}.union(*(photo.taggers for photo in photos if photo.taggers)))
        values: list[object] = []
        for row, (source, photo) in enumerate(self._photos, first):
            values += (row, source, photo.id, photo.title, users[photo.owner], photo.taken, photo.image, photo.page)
            values += (photo.license, photo.width or 0, photo.height or 0, photo.digest, photo.stamp)
            values += (photo.fingerprint or 0, self.batch)
        insert(Photo, PHOTO_COLUMNS, values, optional=("owner_id", "width", "height", "fingerprint"))

        codes = np.array(self._encode(list(chain.from_iterable(photo.spellings for photo in photos))), np.int64)
        counts = [len(photo.spellings) for photo in photos]
        taggers: list[int] = []
        for photo, count in zip(photos, counts, strict=True):
            taggers += map(users.__getitem__, photo.taggers) if photo.taggers else [users[photo.owner]] * count
        rows = np.repeat(np.arange(first, self._next_row), counts)
        table = np.column_stack([rows, codes & 0xFFFFFFFF, codes >> 32, np.array(taggers, np.int64)])
        insert(Tagging, TAGGING_COLUMNS, table.ravel().tolist(), optional=("spelling_id", "user_id"))

    def _encode(self, spellings: list[str]) -> list[int]:
        keys = {spelling: tag_key(spelling) for spelling in set(spellings).difference(self._codes)}
        self._tags.learn(set(keys.values()))
        self._texts.learn({spelling for spelling, key in keys.items() if spelling != key})
        for spelling, key in keys.items():
            self._codes[spelling] = self._tags[key] | (0 if spelling == key else self._texts[spelling] << 32)
        return list(map(self._codes.__getitem__, spellings))
