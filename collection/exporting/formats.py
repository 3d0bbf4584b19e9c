"""Photos as JSON Lines or CSV, in pieces."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

import orjson

from collection.spreadsheets import BYTE_ORDER_MARK, csv_text

CONTENT_TYPES = {"jsonl": "application/jsonl; charset=utf-8", "csv": "text/csv; charset=utf-8"}
# Tags that would not come back from between semicolons, or would run where a spreadsheet splits cells at them.
_NEEDS_QUOTES = re.compile(r"""[;"]|^[\['=+\-@＝＋－＠]""")


class ExportedPhoto(NamedTuple):
    id: str
    title: str
    owner: str
    tags: Sequence[str]
    taken: str
    image: str
    page: str
    license: str
    width: int | None
    height: int | None
    source: str
    taggers: Mapping[str, Sequence[str]] | None  # a tag that is not named here is the owner's


def encode(photos: Iterable[ExportedPhoto], file_format: str) -> Iterator[bytes]:
    if file_format == "csv":
        text = csv_text(ExportedPhoto._fields, map(_cells, photos))
        return (piece.encode() for piece in chain([BYTE_ORDER_MARK], text))
    lines = map(_line, photos)
    return iter(lambda: b"".join(islice(lines, 500)), b"")


def _line(photo: ExportedPhoto) -> bytes:
    stated = {name: value for name, value in zip(photo._fields, photo, strict=True) if value or name == "tags"}
    return orjson.dumps(stated, option=orjson.OPT_APPEND_NEWLINE)


def _cells(photo: ExportedPhoto) -> Sequence[object]:
    plain = not any(map(_NEEDS_QUOTES.search, photo.tags))
    tags = "; ".join(photo.tags) if plain else orjson.dumps(photo.tags).decode()
    return (*photo[:3], tags, *photo[4:-1], orjson.dumps(photo.taggers).decode() if photo.taggers else "")
