"""A table of any format, as a header and numbered rows."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from collection.errors import Refused
from collection.progress import Progress
from collection.text import fold

HEADER_WITHIN = 40  # rows

Cells = tuple[int, list[str]]  # a row's number, and its cells
Row = tuple[int, dict[str, Any]]  # a row's number, and its cells by column; only JSON has others than text


@dataclass(frozen=True)
class Table:
    label: str
    header: list[str]
    rows: Callable[[Progress], Iterator[Row]]  # starts afresh on each call
    how: str
    unit: str = "line"
    typed: bool = False  # cells can be lists, and each row names its own columns

    def refusal(self, number: int, cause: object) -> Refused:
        return Refused(f"{self.label}, {self.unit} {number}: {cause}.")


def plain_name(column: str) -> str:
    """Return what `Date taken`, `date_taken` and `dateTaken` share."""
    return re.sub(r"[\W_]", "", fold(column))


def header_score(cells: Iterable[str], expected: Collection[str]) -> int:
    return len({name for cell in cells if (name := plain_name(cell[:100]).rstrip("0123456789")) in expected})


def find_header(top: Sequence[Cells], expected: Collection[str]) -> Cells:
    """Return the first row with the most expected names or, if none has any, the first of the usual width."""
    best = max(top, key=lambda row: header_score(row[1], expected))
    if header_score(best[1], expected):
        return best
    width = Counter(sum(map(bool, cells)) for _, cells in top).most_common(1)[0][0]
    return next(row for row in top if sum(map(bool, row[1])) >= width)


def name_columns(cells: Sequence[str]) -> list[str]:
    """Make the names unique, so that no column hides another."""
    names: dict[str, None] = {}
    for number, cell in enumerate(cells, 1):
        name = " ".join(cell.split()) or f"column {number}"
        names[f"{name} {number}" if name in names else name] = None
    return list(names)


def rows_below(header: Cells, rows: Iterable[Cells], refusal: Callable[[int, str], Refused] | None) -> Iterator[Row]:
    """Name each row's cells. With `refusal`, a row that is wider than the header is refused."""
    start, titles = header
    names = name_columns(titles)
    for number, cells in rows:
        if number <= start or cells == titles:  # files that were joined repeat the header
            continue
        if refusal and len(cells) > len(names) and any(cells[len(names) :]):
            cause = f"{len(cells)} cells under {len(names)} columns; a cell that holds the delimiter needs quotes"
            raise refusal(number, cause)
        yield number, dict(zip(names, cells))  # noqa: B905 - rows may be short, and `strict` is slow
