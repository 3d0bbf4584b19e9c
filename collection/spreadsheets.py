"""The one way to write CSV, in which no cell runs as a formula, and the one way to read a small table."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

from collection.errors import Refused
from collection.progress import silent
from collection.sources.files import InputFile, on_disk
from collection.sources.options import ImportOptions
from collection.sources.tables.delimited import FORMULA
from collection.sources.tables.formats import open_table
from collection.sources.tables.table import plain_name

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel does not take a file for UTF-8
PIECE = 2**16  # characters


def csv_text(header: Sequence[str], rows: Iterable[Iterable[object]]) -> Iterator[str]:
    """Yield the file in pieces. Text that a spreadsheet would run gets an apostrophe, which reading takes off."""
    buffer = io.StringIO()
    writer = csv.writer(buffer)
    for row in chain([header], rows):
        writer.writerow(f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell for cell in row)
        if buffer.tell() > PIECE:
            yield buffer.getvalue()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue()


def write_csv(path: Path, header: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    write_whole(path, (piece.encode() for piece in csv_text(header, rows)))


def write_whole(path: Path, pieces: Iterable[bytes]) -> None:
    """Write a file that appears whole or not at all, so that a failure spares the one that it would replace."""
    try:
        if path.exists() and not path.is_file():  # a pipe or a device
            with path.open("wb") as stream:
                stream.writelines(pieces)
            return
        with TemporaryDirectory(dir=path.resolve().parent, prefix=".facetry-") as folder:
            with (draft := Path(folder, "draft")).open("wb") as stream:
                stream.writelines(pieces)
            draft.replace(path.resolve())
    except OSError as error:
        raise Refused(f"{path}: {error.strerror or error}.") from error


def csv_response(filename: str, header: Sequence[str], rows: Iterable[Iterable[object]]) -> StreamingHttpResponse:
    return attachment(filename, "text/csv; charset=utf-8", chain([BYTE_ORDER_MARK], csv_text(header, rows)))


def attachment(filename: str, content_type: str, pieces: Iterable[str | bytes]) -> StreamingHttpResponse:
    disposition = content_disposition_header(True, filename) or "attachment"
    return StreamingHttpResponse(pieces, content_type=content_type, headers={"Content-Disposition": disposition})


def read_table(
    file: Path | IO[bytes], required: Sequence[str], optional: Sequence[str] = ()
) -> list[tuple[int, dict[str, str]]]:
    """Return each row's line and its cells under the names asked for, from CSV, TSV, xlsx or JSON as people save them.

    Case, spaces and punctuation in the header do not matter; a missing optional column gives empty cells.
    """
    if isinstance(file, Path):
        return _read_table(InputFile(file, file.name), required, optional)
    with on_disk(file) as copy:
        return _read_table(InputFile(copy, Path(getattr(file, "name", "The table")).name), required, optional)


def _read_table(file: InputFile, required: Sequence[str], optional: Sequence[str]) -> list[tuple[int, dict[str, str]]]:
    table = open_table(file, [*required, *optional], ImportOptions())
    found = {plain_name(column): column for column in reversed(table.header)}
    if missing := [name for name in required if plain_name(name) not in found]:
        raise Refused(f"{file.label}: there is no column {' or '.join(missing)}, only {', '.join(table.header)}.")
    columns = {name: found.get(plain_name(name), "") for name in (*required, *optional)}
    return [
        (number, {name: str(row.get(column) or "") for name, column in columns.items()})
        for number, row in table.rows(silent)
    ]
