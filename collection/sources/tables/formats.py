"""Telling a table's format by its content, since names mislead."""

import re
from collections.abc import Collection

from collection.errors import Refused
from collection.sources import archives
from collection.sources.files import InputFile
from collection.sources.options import ImportOptions
from collection.sources.tables.delimited import read_delimited
from collection.sources.tables.json_rows import read_json
from collection.sources.tables.table import Table, plain_name
from collection.sources.tables.workbooks import read_workbook

_JSON_START = re.compile(rb'[\xef\xbb\xbf\xff\xfe\s]*(\{\s*["}]|\[\s*[{\]])')
_NOT_TABLES = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel file. Save it as .xlsx or CSV",
    b"%PDF": "a PDF, not a table",
    b"\xff\xd8\xff": "a picture. Import the folder that holds it",
    b"\x89PNG": "a picture. Import the folder that holds it",
}


def open_table(file: InputFile, expected: Collection[str], options: ImportOptions) -> Table:
    """Open a table whose header has some of the expected names."""
    head = file.head(4096)
    for magic, what in _NOT_TABLES.items():
        if head.startswith(magic):
            raise Refused(f"{file.label}: this is {what}.")
    if not head.strip():
        raise Refused(f"{file.label}: the file is empty.")
    names = {plain_name(name).rstrip("0123456789") for name in expected} - {""}
    if head.startswith(archives.MAGIC):
        return read_workbook(file, names, options)
    named_json = file.suffix in {".json", ".jsonl", ".ndjson"}
    if named_json or _JSON_START.match(head.replace(b"\0", b"")):
        return read_json(file, options)
    return read_delimited(file, names, options)
