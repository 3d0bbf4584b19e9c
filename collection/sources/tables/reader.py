"""Working out how to read a table of photos, and saying so."""

from collections.abc import Sequence
from itertools import islice

from collection.errors import Refused
from collection.progress import silent
from collection.sources.dates import infer_order, orders_that_fit
from collection.sources.files import InputFile
from collection.sources.options import ImportOptions
from collection.sources.reading import Kind, Reading
from collection.sources.tables.columns import Columns, choose_columns, expected_names, is_native, names_one_tag
from collection.sources.tables.formats import open_table
from collection.sources.tables.rows import RowReader
from collection.sources.tables.table import Row, Table
from collection.sources.tables.tag_cells import SEPARATOR_WORDS, SEPARATORS, choose_separator

SAMPLE_ROWS = 5000
ORDERS = {"dmy": "day first", "mdy": "month first"}


def read_photo_table(file: InputFile, options: ImportOptions) -> Reading:
    table = open_table(file, expected_names(options), options)
    sample = list(islice(table.rows(silent), SAMPLE_ROWS))
    if not sample:
        raise Refused(f"{file.label}: there are no photos to import.")
    columns = choose_columns(table, sample, options)
    strict = table.typed and is_native(table) and any(isinstance(row.get("tags"), list) for _, row in sample)
    strict = strict and not options.tags_column and not options.tag_separator
    separator = "" if strict else _separator(table, columns, sample, options)
    order = options.date_order or _date_order(table, columns.taken, sample)
    how = [table.how, *_describe(table, columns, separator, order)]
    reader = RowReader(table, columns, separator, order, strict)
    return Reading(file.stem, Kind.TABLE, reader.records, file.label, how=how, unit=table.unit)


def _separator(table: Table, columns: Columns, sample: Sequence[Row], options: ImportOptions) -> str:
    if options.tag_separator:
        return SEPARATOR_WORDS.get(options.tag_separator, options.tag_separator)
    if is_native(table) and not table.typed:
        return ";"
    one_tag_each = names_one_tag(columns.tags) or len(columns.tags) > 1

    def cells(rows: Sequence[Row]) -> list[str]:
        return [cell for _, row in rows for column in columns.tags if isinstance(cell := row.get(column), str)]

    def tells(row: Row) -> bool:
        return any(mark in cell for cell in cells([row]) for mark in SEPARATORS)

    if not one_tag_each and len(sample) == SAMPLE_ROWS and sum(map(tells, sample)) < 100:
        # A table sorted by its tags starts with the photos that have one or none.
        sample = list(islice(filter(tells, table.rows(silent)), SAMPLE_ROWS))
    try:
        return choose_separator(cells(sample), one_tag_each)
    except Refused as error:
        raise Refused(f"{table.label}, column {columns.tags[0]!r}: {error}.") from error


def _date_order(table: Table, column: str, sample: Sequence[Row]) -> str:
    if not column:
        return ""
    dates = [str(row[column]) for _, row in sample if row.get(column)]
    if column not in table.header or (dates and not any(map(orders_that_fit, dates))):
        return ""
    order, doubts = infer_order((number, str(row.get(column))) for number, row in table.rows(silent))
    if doubts:
        (number, text), *others = doubts
        contrast = f", unlike {others[0][1]!r} in {table.unit} {others[0][0]}" if others else ""
        cause = f"the date {text!r} is one way round{contrast}" if others else f"the date {text!r} can be read two ways"
        raise table.refusal(number, f"{cause}. Give --date-order dmy (day first) or mdy (month first)")
    return order


def _describe(table: Table, columns: Columns, separator: str, order: str) -> list[str]:
    roles = {
        role: names for role, names in columns.by_role().items() if role == "id" or set(names) <= set(table.header)
    }
    read = ", ".join(role if names == (role,) else f"{role} from {' + '.join(names)}" for role, names in roles.items())
    sentences = [f"One row is a {'tagging' if columns.taggings else 'photo'}: {read}."]
    if separator:
        sentences.append(f"Tags are split at {SEPARATORS.get(separator, repr(separator))}.")
    if order:
        sentences.append(f"Dates are read {ORDERS[order]}.")
    used = {name for names in roles.values() for name in names}
    if unused := [column for column in table.header if column not in used]:
        sentences.append(f"Not read: {', '.join(unused[:20]).removesuffix('.')}{', …' if len(unused) > 20 else ''}.")
    return sentences
