"""Excel workbooks."""

import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import date, time
from itertools import islice
from typing import Any

from collection.errors import Refused
from collection.progress import Progress, silent
from collection.sources import limits
from collection.sources.archives import check_size, open_zip
from collection.sources.files import InputFile
from collection.sources.options import ImportOptions
from collection.sources.tables.table import (
    HEADER_WITHIN,
    Cells,
    Row,
    Table,
    find_header,
    header_score,
    name_columns,
    rows_below,
)

MOST_ROWS = 2**20  # Excel's own limit


def read_workbook(file: InputFile, expected: Collection[str], options: ImportOptions) -> Table:
    with open_zip(file) as archive:
        for entry in archive.infolist():
            if "/worksheets/" not in entry.filename and "/media/" not in entry.filename:
                check_size(file, entry, limits.WHOLE_FILE_BYTES)
    with _open(file) as book:
        if options.sheet and options.sheet not in book.sheetnames:
            raise Refused(f"{file.label}: --sheet must be one of {', '.join(book.sheetnames)}.")
        sheets = [book[options.sheet]] if options.sheet else [s for s in book.worksheets if s.sheet_state == "visible"]
        tops = {sheet.title: list(islice(_cells(sheet), HEADER_WITHIN)) for sheet in sheets}
    headers = {title: find_header(top, expected) for title, top in tops.items() if top}
    if not headers:
        raise Refused(f"{file.label}: the workbook is empty.")
    scores = {title: header_score(cells, expected) for title, (_, cells) in headers.items()}
    title, *rivals = (title for title, score in scores.items() if score == max(scores.values()))
    if rivals:
        raise Refused(f"{file.label}: the table could be on the sheets {', '.join([title, *rivals])}. Give --sheet.")
    header = (0, options.columns.split(",")) if options.columns else headers[title]

    def rows(progress: Progress) -> Iterator[Row]:
        with _open(file) as book:
            yield from rows_below(header, _cells(book[title], progress), None)

    where = f"the header in row {header[0]}" if header[0] else "no header"
    others = f" Sheets not read: {', '.join(name for name in headers if name != title)}." if len(headers) > 1 else ""
    return Table(file.label, name_columns(header[1]), rows, f"Read the sheet {title!r}, with {where}.{others}", "row")


@contextmanager
def _open(file: InputFile) -> Iterator[Any]:
    import openpyxl

    # Styles and extensions that openpyxl drops are nothing to an import.
    warnings.filterwarnings("ignore", module="openpyxl")
    with file.path.open("rb") as stream:
        try:
            yield openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
        except Refused:
            raise
        except Exception as error:  # openpyxl lets the errors of every layer below it through
            raise Refused(f"{file.label}: not a readable .xlsx workbook ({error}). Save it as .xlsx or CSV.") from error


def _cells(sheet: Any, progress: Progress = silent) -> Iterator[Cells]:
    total = sheet.max_row
    sheet.reset_dimensions()  # some programs state them wrongly
    for number, row in enumerate(islice(sheet.iter_rows(), MOST_ROWS), 1):
        if number % 1000 == 0:
            progress(f"Reading {sheet.title}", number, total)
        if any(cells := [_text(cell) for cell in row]):
            yield number, cells


def _text(cell: Any) -> str:
    """Return a cell as its author saw it."""
    value = cell.value
    if value is None or cell.data_type == "e":
        return ""
    if isinstance(value, date | time):
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is int and set(cell.number_format) == {"0"}:
        return str(value).zfill(len(cell.number_format))
    return str(value).strip()
