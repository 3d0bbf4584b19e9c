"""JSON Lines, streamed, and JSON documents, read whole."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

from collection.errors import Refused
from collection.progress import Progress, silent
from collection.sources import limits
from collection.sources.files import InputFile
from collection.sources.options import ImportOptions
from collection.sources.tables.table import Row, Table

COLUMNS_WITHIN = 1000  # rows

# Numbers stay as they were written: the tag 2.50 is not 2.5, and a long id keeps every digit.
decode = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda name: None).decode


def read_json(file: InputFile, options: ImportOptions) -> Table:
    encoding = options.encoding or json.detect_encoding(file.head(4))
    if _is_document(file):
        listed = _document_rows(file, encoding)
        return Table(file.label, _header(iter(listed)), lambda _: iter(listed), "Read as JSON.", "record", typed=True)

    def rows(progress: Progress = silent) -> Iterator[Row]:
        for number, line in enumerate(file.lines(encoding, progress), 1):
            if not line.isspace() and line:
                yield number, _object(file, number, line)

    return Table(file.label, _header(rows()), rows, "Read as JSON Lines.", typed=True)


def _header(rows: Iterator[Row]) -> list[str]:
    return list({name: None for _, row in islice(rows, COLUMNS_WITHIN) for name in row})


def _parse(file: InputFile, first_line: int, text: str) -> Any:
    try:
        return decode(text)
    except json.JSONDecodeError as error:
        line = first_line + text.count("\n", 0, min(error.pos, len(text.rstrip())))
        raise file.refusal(line, f"not valid JSON ({error.msg.removesuffix(' at')}, column {error.colno})") from error
    except RecursionError as error:
        raise file.refusal(first_line, "the JSON is nested too deeply") from error


def _object(file: InputFile, number: int, line: str) -> dict[str, Any]:
    value = _parse(file, number, line)
    if type(value) is not dict:
        raise file.refusal(number, 'expected an object, such as {"id": "42", "tags": ["pisa"]}')
    return value


def _is_document(file: InputFile) -> bool:
    head = file.head(limits.LINE_LENGTH).decode(json.detect_encoding(file.head(4)), "replace")
    first, _, rest = head.lstrip("\ufeff \t\r\n").partition("\n")
    if rest.startswith("{") and not first.startswith("["):
        return False
    if file.suffix in {".jsonl", ".ndjson"}:
        return first.strip() in {"[", "{"} or first.startswith("[{")
    return not (first.startswith("{") and first.rstrip().endswith("}") and rest.strip())


def _document_rows(file: InputFile, encoding: str) -> list[Row]:
    data = file.head(limits.WHOLE_FILE_BYTES + 1)
    if len(data) > limits.WHOLE_FILE_BYTES:
        raise Refused(f"{file.label}: over the limit of {limits.WHOLE_FILE_BYTES >> 20} MB for JSON. Use JSON Lines.")
    try:
        document = _parse(file, 1, data.decode(encoding).lstrip("\ufeff"))
    except (UnicodeError, LookupError) as error:
        raise Refused(f"{file.label}: the text is not {encoding}; name its encoding with --encoding.") from error
    rows = list(enumerate(_records(file, document), 1))
    for number, row in rows:
        if not isinstance(row, dict):
            raise Refused(f"{file.label}, record {number}: expected an object with an id and tags.")
    return rows


def _records(file: InputFile, document: Any) -> list[Any]:
    """Find the photos in a list, in an object that wraps one list, or in an object that holds them by id."""
    if not isinstance(document, dict) or "tags" in document:
        return document if isinstance(document, list) else [document]
    lists = [name for name, value in document.items() if isinstance(value, list) and value and type(value[0]) is dict]
    if len(lists) > 1 and "photos" not in lists:
        raise Refused(f"{file.label}: the photos could be under {' or '.join(lists)}. Save the right list by itself.")
    if lists:
        return list(document["photos" if "photos" in lists else lists[0]])
    if all(isinstance(value, dict) for value in document.values()):
        return [{"id": name, **value} for name, value in document.items()]
    return [document]
