"""Making records of a table's rows."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from sys import intern
from typing import Any

from collection.errors import Refused
from collection.records import Record
from collection.sources.dates import parse_date
from collection.sources.reading import Scan
from collection.sources.tables.columns import ROW_NUMBER, Columns, is_native
from collection.sources.tables.json_rows import decode
from collection.sources.tables.table import Table
from collection.sources.tables.tag_cells import split_tags

_FILLER = re.compile(r"\W*+((grand |sub)?totals?|summe|sum|gesamt)?\W*", re.I)
_THOUSANDS = re.compile(r"(?<=\d)[,.'\s](?=\d{3}(?![\deE]))")
_ONLY_TEXT = {str}
_FILLED_IN = ("title", "owner", "taken", "image", "page", "license", "width", "height")


@dataclass(frozen=True)
class RowReader:
    table: Table
    columns: Columns
    separator: str
    date_order: str
    strict: bool  # Facetry's own JSON Lines, in which a value of the wrong form is a bad line

    def records(self, scan: Scan) -> Iterator[Record]:
        return self._joined(scan) if self.columns.taggings else self._each(scan)

    def _each(self, scan: Scan) -> Iterator[Record]:
        tagger = self.columns.tagger
        for position, (number, row) in enumerate(self.table.rows(scan.progress), 1):
            try:
                if not (photo_id := self._id(row, position, number, scan)):
                    continue
                record = self._record(photo_id, number, row, scan)
                record.tags = self._tags(row)
                if tagger:
                    record.taggers = {tag: [_text(row, tagger)] for tag in record.tags}
            except Refused as error:
                raise self.table.refusal(number, error) from error
            yield record

    def _joined(self, scan: Scan) -> Iterator[Record]:
        photos = self._gathered(scan)
        total = len(photos)
        for done, photo_id in enumerate(list(photos)):
            if done % 1000 == 0:
                scan.progress("Joining taggings", done, total)
            record, taggings = photos.pop(photo_id)
            taggers = defaultdict(list)
            for tag, user in zip(taggings[::2], taggings[1::2], strict=True):
                taggers[tag].append(user)
            record.tags, record.taggers = list(taggers), taggers if self.columns.tagger else None
            yield record

    def _gathered(self, scan: Scan) -> dict[str, tuple[Record, list[str]]]:
        """Return each photo with its tags and their users in turn. Each text is held once, for millions of rows."""
        columns = self.columns
        photos: dict[str, tuple[Record, list[str]]] = {}
        details = [(role, column) for role in _FILLED_IN if (column := getattr(columns, role))]
        for position, (number, row) in enumerate(self.table.rows(scan.progress), 1):
            try:
                photo_id = _text(row, columns.id)
                if photo_id not in photos:
                    if not (photo_id := self._id(row, position, number, scan)):
                        continue
                    photos.setdefault(photo_id, (self._record(photo_id, number, row, scan), []))
                record, taggings = photos[photo_id]
                for role, column in details:
                    if not getattr(record, role) and row.get(column):
                        setattr(record, role, getattr(self._record(photo_id, number, row, Scan()), role))
                user = intern(_text(row, columns.tagger))
                for tag in self._tags(row):
                    taggings += (intern(tag), user)
            except Refused as error:
                raise self.table.refusal(number, error) from error
        return photos

    def _id(self, row: dict[str, Any], position: int, number: int, scan: Scan) -> str:
        """Return the row's id, or nothing for a sheet's sum, note or row of units."""
        column, table = self.columns.id, self.table
        if column == ROW_NUMBER and column not in table.header:
            return str(position)
        photo_id = _text(row, column).strip()
        suspect = not table.typed and _FILLER.fullmatch(photo_id) and not is_native(table)
        if suspect and all(_FILLER.fullmatch(row.get(name, "")) for name in self.columns.tags):
            scan.skipped.add("neither an id nor tags", f"{table.unit} {number}")
            return ""
        if not photo_id:
            raise Refused(f"there is no id in {column!r}")
        return photo_id

    def _record(self, photo_id: str, number: int, row: dict[str, Any], scan: Scan) -> Record:
        columns = self.columns
        taken = _text(row, columns.taken)
        return Record(
            photo_id,
            (),
            _text(row, columns.title),
            _text(row, columns.owner),
            self._date(taken, number, scan) if taken else None,
            _text(row, columns.image).strip(),
            _text(row, columns.page).strip(),
            _text(row, columns.license),
            self._length(row, columns.width),
            self._length(row, columns.height),
            _text(row, columns.source),
            _taggers(row[columns.taggers]) if row.get(columns.taggers) else None,
            number,
        )

    def _tags(self, row: dict[str, Any]) -> list[str]:
        tags: list[str] = []
        for column in self.columns.tags:
            cell = row.get(column)
            if type(cell) is list:
                tags += _texts(cell, column)
            elif type(cell) is str and not self.strict:
                tags += split_tags(cell, self.separator)
            elif cell is not None or (self.strict and column not in row):
                raise Refused(f'{column!r} must be a list of texts, such as ["pisa", "leaning tower"]')
        return tags

    def _date(self, text: str, number: int, scan: Scan) -> datetime | None:
        try:
            return parse_date(text, self.date_order)
        except ValueError as error:
            if self.strict and self.columns.taken == "taken":
                raise Refused(f"'taken' is not a date: {text[:40]!r}") from error
            scan.warnings.add("date left out: not understood", f"{self.table.unit} {number} ({text[:40]!r})")
            return None

    def _length(self, row: dict[str, Any], column: str) -> int | None:
        if text := _text(row, column):
            with suppress(ValueError, OverflowError):
                return int(text) if text.isdecimal() else int(float(_THOUSANDS.sub("", text.removesuffix("px"))))
            if self.strict:
                raise Refused(f"{column!r} is not a number: {text[:40]!r}")
        return None


def _text(row: dict[str, Any], column: str) -> str:
    value = row.get(column)
    if type(value) is str:
        return value
    if value is None or not column:
        return ""
    raise Refused(f"{column!r} must be text or a number")


def _texts(items: list[Any], column: str) -> list[str]:
    if not set(map(type, items)) <= _ONLY_TEXT:
        raise Refused(f"{column!r} must hold only texts and numbers")
    return items


def _taggers(cell: Any) -> dict[str, list[str]]:
    with suppress(ValueError, RecursionError):
        taggers = decode(cell) if isinstance(cell, str) else cell
        if isinstance(taggers, dict) and all(isinstance(users, list) for users in taggers.values()):
            return {tag: _texts(users, "taggers") for tag, users in taggers.items()}
    raise Refused('\'taggers\' must give a list of users for each tag, such as {"pisa": ["ana", "ben"]}')
