"""Read the visible facts out of the database, for the index."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np
from django.db import connection
from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from collection.index.arrays import Numbers
from collection.index.facts import PhotoRow, SourceInfo, Tables
from collection.models import Photo, Source, Spelling, Tag, Tagging, User

CHUNK = 20_000


def read_tables() -> Tables:
    """Read without a transaction, which would hold up writers. The caller checks that no import ended meanwhile."""
    sources = {row: SourceInfo(*rest) for row, *rest in Source.objects.values_list("pk", *SourceInfo._fields)}
    users = dict(User.objects.values_list("pk", "name"))
    return Tables(
        sources=sorted(sources.values()),
        photos=_photos(sources, users),
        taggings=_taggings(),
        tags=dict(Tag.objects.values_list("pk", "key")),
        users=users,
        spellings=dict(Spelling.objects.values_list("pk", "text")),
    )


def _chunks(rows: QuerySet[Any, Any]) -> Iterator[list[tuple[Any, ...]]]:
    """Yield plain rows, at twice the speed of the ORM's iterator."""
    with connection.chunked_cursor() as cursor:
        cursor.execute(*rows.query.sql_with_params())
        while chunk := cursor.fetchmany(CHUNK):
            yield chunk


def _photos(sources: dict[int, SourceInfo], users: dict[int, str]) -> Iterator[PhotoRow]:
    columns = ("pk", "source", "key", "title", "owner", *PhotoRow._fields[5:])
    rows = Photo.objects.current().order_by("pk").values_list(*columns)
    for row, source, key, title, owner, *rest in chain.from_iterable(_chunks(rows)):
        yield PhotoRow(row, sources[source].name, key, title, users.get(owner, ""), *rest)


def _taggings() -> Numbers:
    rows = Tagging.objects.order_by("pk").values_list("photo", "tag", Coalesce("user", 0), Coalesce("spelling", 0))
    return np.fromiter(chain.from_iterable(chain.from_iterable(_chunks(rows))), np.int32).reshape(-1, 4)
