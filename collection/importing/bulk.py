"""Writing many rows as fast as each database takes them."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Max, Model

Item = TypeVar("Item")
ROWS_A_STATEMENT = 250
KEYS_A_QUERY = 900


def slices(items: Sequence[Item], size: int) -> Iterator[Sequence[Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def next_id(model: type[Model]) -> int:
    """Only imports write facts, one at a time, so they number the rows themselves and need no answer."""
    return int(model._default_manager.aggregate(last=Max("pk"))["last"] or 0) + 1


def insert(model: type[Model], columns: Sequence[str], values: Sequence[Any], optional: Sequence[str] = ()) -> None:
    """Insert rows given as one flat sequence of values. In the `optional` columns, 0 stands for NULL."""
    quote = connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns))})"
    width = len(columns)
    with connection.cursor() as wrapper, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            by_column = [values[number::width] for number in range(width)]
            for number in map(columns.index, optional):
                by_column[number] = [value or None for value in by_column[number]]
            with wrapper.cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in zip(*by_column, strict=True):
                    copy.write_row(row)
            return
        # sqlite3 binds a number several times faster than None, and one long statement faster than many short.
        places = f"({','.join('NULLIF(?,0)' if column in optional else '?' for column in columns)})"
        for part in slices(values, ROWS_A_STATEMENT * width):
            rows = ",".join([places] * (len(part) // width))
            connection.connection.execute(f"INSERT INTO {target} VALUES {rows}", part)


class Names(dict[str, int]):
    """The row numbers of a table of unique texts. The empty text has number 0, and no row."""

    def __init__(self, model: type[Model], column: str) -> None:
        super().__init__({"": 0})
        self.model, self.column = model, column
        self.next = next_id(model)
        self.all_here = self.next == 1

    def learn(self, texts: set[str]) -> None:
        """Give each text its number, adding a row for each that is new."""
        missing = sorted(texts.difference(self))
        if not self.all_here:
            for part in slices(missing, KEYS_A_QUERY):
                found = self.model._default_manager.filter(**{f"{self.column}__in": part})
                self.update(found.values_list(self.column, "pk"))
        values: list[object] = []
        for text in missing:
            if text not in self:
                self[text] = self.next
                values += (self.next, text)
                self.next += 1
        insert(self.model, ("id", self.column), values)
