"""Making records of a table's rows."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from collection.errors import Refused
from collection.records import Record
from collection.sources.dates import parse_date
from collection.sources.reading import Scan
from collection.sources.tables.columns import ROW_NUMBER, Columns, is_native
from collection.sources.tables.json_rows import decode
from collection.sources.tables.table import Row, Table
from collection.sources.tables.tag_cells import split_tags

_FILLER = re.compile(r"\W*+((grand |sub)?totals?|summe|sum|gesamt)?\W*", re.I)
_THOUSANDS = re.compile(r"(?<=\d)[,.'\s](?=\d{3}(?!\d))")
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

    def _rows(self, scan: Scan) -> Iterator[Row]:
        rows = self.table.rows(scan.progress)
        if self.table.typed or is_native(self.table):
            return rows
        return (row for row in rows if not self._is_aside(row, scan))

    def _is_aside(self, row: Row, scan: Scan) -> bool:
        """Tell a sum, a note or a row of units from a photo."""
        number, cells = row
        if self.columns.id == ROW_NUMBER or not _FILLER.fullmatch(cells.get(self.columns.id, "")):
            return False
        if aside := all(_FILLER.fullmatch(cells.get(column, "")) for column in self.columns.tags):
            scan.skipped.add("neither an id nor tags", f"{self.table.unit} {number}")
        return aside

    def _each(self, scan: Scan) -> Iterator[Record]:
        tagger = self.columns.tagger
        for position, (number, row) in enumerate(self._rows(scan), 1):
            try:
                record = self._record(self._id(row, position), number, row, scan)
                record.tags = self._tags(row)
                if tagger:
                    record.taggers = {tag: [_text(row, tagger)] for tag in record.tags}
            except Refused as error:
                raise self.table.refusal(number, error) from error
            yield record

    def _joined(self, scan: Scan) -> Iterator[Record]:
        """Gather each photo's taggings, wherever in the file they stand, as numbers: there can be many millions."""
        columns = self.columns
        photos: dict[str, tuple[Record, array[int]]] = {}
        codes: dict[str, int] = defaultdict(lambda: len(codes))
        details = [(role, column) for role in _FILLED_IN if (column := getattr(columns, role))]
        for position, (number, row) in enumerate(self._rows(scan), 1):
            try:
                photo_id = self._id(row, position)
                if photo_id not in photos:
                    photos[photo_id] = self._record(photo_id, number, row, scan), array("I")
                record, pairs = photos[photo_id]
                for role, column in details:
                    if not getattr(record, role) and row.get(column):
                        setattr(record, role, getattr(self._record(photo_id, number, row, Scan()), role))
                user = codes[_text(row, columns.tagger)]
                for tag in self._tags(row):
                    pairs.append(codes[tag])
                    pairs.append(user)
            except Refused as error:
                raise self.table.refusal(number, error) from error
        texts = list(codes)
        for done, (record, pairs) in enumerate(photos.values()):
            if done % 1000 == 0:
                scan.progress("Joining taggings", done, len(photos))
            taggers = defaultdict(list)
            for tag_code, user in zip(pairs[::2], pairs[1::2], strict=True):
                taggers[texts[tag_code]].append(texts[user])
            yield replace(record, tags=list(taggers), taggers=taggers if columns.tagger else None)

    def _id(self, row: dict[str, Any], position: int) -> str:
        column = self.columns.id
        if column == ROW_NUMBER and column not in self.table.header:
            return str(position)
        if photo_id := _text(row, column).strip():
            return photo_id
        raise Refused(f"there is no id in {column!r}")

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
            if self.strict:
                raise Refused(f"{self.columns.taken!r} is not a date: {text[:40]!r}") from error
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
