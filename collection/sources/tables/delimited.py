"""CSV and its relatives, as spreadsheets and databases save them."""

import csv
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import islice

from collection.errors import Refused
from collection.progress import Progress, silent
from collection.sources import limits
from collection.sources.encodings import guess_encoding
from collection.sources.files import BLOCK, InputFile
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

DELIMITERS = {"\t": "tabs", ",": "commas", ";": "semicolons", "|": "vertical bars", "::": "double colons"}
# What a spreadsheet would run. An apostrophe before it is how Facetry's own files keep it text.
FORMULA = re.compile(r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r\n])")
_WORD = re.compile(r'[^\s,;|"]+')

csv.field_size_limit(limits.LINE_LENGTH)


def read_delimited(file: InputFile, expected: Collection[str], options: ImportOptions) -> Table:
    encoding = options.encoding or _encoding(file)
    top = list(islice(file.lines(encoding), 5 * HEADER_WITHIN))
    given = "\t" if options.delimiter in {"tab", "\\t"} else options.delimiter
    if set(given) & set('"\r\n'):
        raise Refused("--delimiter cannot be a quote or a line break.")
    delimiter = given or max(DELIMITERS, key=lambda candidate: _fit(file, top, candidate, expected))
    quoted = len(delimiter) == 1 and (delimiter != "\t" or _quotes_cells(file, encoding))

    def cells(progress: Progress = silent) -> Iterator[Cells]:
        return _split(file, file.lines(encoding, progress), delimiter, quoted)

    first = list(islice(cells(), HEADER_WITHIN))
    if not first:
        raise Refused(f"{file.label}: the file is empty.")
    header = (0, options.columns.split(",")) if options.columns else find_header(first, expected)

    def rows(progress: Progress) -> Iterator[Row]:
        return rows_below(header, cells(progress), file.refusal)

    between = DELIMITERS.get(delimiter, repr(delimiter))
    where = f"the header on line {header[0]}" if header[0] else "no header"
    how = f"Read as {encoding.replace('_', '-')} text with {between} between cells and {where}."
    if not options.encoding and not encoding.startswith("utf"):
        words = (word for line in file.lines(encoding) for word in _WORD.findall(line) if not word.isascii())
        examples = list(dict.fromkeys(word[:30] for word in islice(words, 30)))[:3]
        how += f" If {', '.join(examples)} looks wrong, give --encoding."
    return Table(file.label, name_columns(header[1]), rows, how)


def _encoding(file: InputFile) -> str:
    with file.open() as stream:
        # The first block that can tell encodings apart, cut where no character is.
        while (sample := stream.read(BLOCK) + stream.readline(BLOCK)).isascii() and b"\0" not in sample:
            if not sample or b"\n" not in sample:
                return "utf_8"
        sample += stream.read(-len(sample) % 4 if b"\0" in sample else 0)
    encoding = guess_encoding(sample)
    if encoding is None:
        raise Refused(f"{file.label}: this is not text in a usual encoding. If it is a table, give its --encoding.")
    return encoding


def _fit(file: InputFile, top: list[str], delimiter: str, expected: Collection[str]) -> tuple[int, int]:
    """Rate a delimiter: first by the header that it finds, then by the rows that it makes equally wide."""
    rows: list[Cells] = []
    with suppress(Refused):
        rows.extend(_split(file, top, delimiter, quoted=len(delimiter) == 1, strict=False))
    if not rows:
        return 0, 0
    _, header = find_header(rows[:HEADER_WITHIN], expected)
    return header_score(header, expected), sum(len(cells) == len(header) > 1 for _, cells in rows)


def _quotes_cells(file: InputFile, encoding: str) -> bool:
    """Spreadsheets quote cells between tabs. Database dumps do not, and there a quote would swallow rows."""
    if not any(b'"' in block for block in file.blocks()):
        return False
    rows = csv.reader(file.lines(encoding), delimiter="\t", strict=True)
    try:
        return not any("\n" in cell and "\t" in cell for cells in rows for cell in cells)
    except csv.Error:
        return False


def _split(file: InputFile, lines: Iterable[str], delimiter: str, quoted: bool, strict: bool = True) -> Iterator[Cells]:
    """Yield the rows that hold anything, each with the line on which it starts."""
    reader = csv.reader(lines, delimiter=delimiter[0], strict=strict, skipinitialspace=True)
    number = 1
    try:
        for row in reader if quoted else (line.split(delimiter) for line in lines):
            cells = list(map(str.strip, row))
            if any(cells):
                if "'" in "".join(cells):
                    cells = [cell[1:] if cell[:1] == "'" and FORMULA.match(cell) else cell for cell in cells]
                yield number, cells
            number = reader.line_num + 1 if quoted else number + 1
    except csv.Error as error:
        raise file.refusal(number, f"a quote is misplaced or never closed ({error})") from error
