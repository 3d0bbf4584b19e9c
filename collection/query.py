"""The one value that parses and writes every address."""

import re
from calendar import monthrange
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Any
from urllib.parse import parse_qsl, quote_plus

from collection.errors import Refused
from collection.text import tag_key, tidy

SORTS = {"newest": "Newest first", "oldest": "Oldest first", "title": "By title", "shuffled": "Shuffled"}
METHODS = ("default", "paper")
MAX_LENGTH = 16_000
TOO_LONG = f"The address is too long: the limit is {MAX_LENGTH:,} characters."
MAX_TAGS = 200
MAX_SEARCH_WORDS = 32
MAX_PAGE_DIGITS = 9
DATE = re.compile(r"([0-9]{4})(?:-([0-9]{1,2})(?:-([0-9]{1,2}))?)?")
WORD = re.compile(r"[^\W_]+|\S(?!\S)")
# An address's name for each single-valued field.
NAMES = {"text": "q", "owner": "owner", "since": "from", "until": "to", "sort": "sort", "method": "method"}


@dataclass(frozen=True)
class Query:
    """Photos that have a tag of every clause, none of the excluded, and fit the other filters."""

    clauses: tuple[tuple[str, ...], ...] = ()
    excluded: tuple[str, ...] = ()
    text: str = ""
    owner: str = ""
    since: str = ""  # a year, a month or a day: 2008, 2008-05, 2008-05-17
    until: str = ""
    sort: str = ""
    method: str = ""
    page: int = 1

    @classmethod
    def parse(cls, query_string: str) -> "Query":
        """Read an address's query string. Unknown names are ignored; impossible values are refused."""
        if len(query_string) > MAX_LENGTH:
            raise Refused(TOO_LONG)
        clauses: list[list[str]] = []
        excluded: list[str] = []
        single: dict[str, str] = {}
        for name, value in parse_qsl(query_string):
            if not value.strip():
                continue
            if name == "or" and clauses:
                clauses[-1].append(tidy(value))
            elif name in ("tag", "or"):
                clauses.append([tidy(value)])
            elif name == "not":
                excluded.append(tidy(value))
            else:
                single[name] = value if name == "owner" else tidy(value)
        if sum(map(len, clauses)) + len(excluded) > MAX_TAGS:
            raise Refused(f"The address names too many tags: the limit is {MAX_TAGS}.")
        page = single.get("page", "1")
        if not (page.isascii() and page.isdigit() and len(page) <= MAX_PAGE_DIGITS and int(page)):
            raise Refused(f"“{page[:40]}” is not a page number.")
        fields = {field: single.get(name, "") for field, name in NAMES.items()}
        distinct = tuple(dict.fromkeys(map(_distinct, clauses)))
        return cls(distinct, _distinct(excluded), page=int(page), **fields).checked()

    def checked(self) -> "Query":
        """Return the query, or refuse it if a value is impossible."""
        if len(WORD.findall(self.text)) > MAX_SEARCH_WORDS:
            raise Refused(f"The search is too long: the limit is {MAX_SEARCH_WORDS} words.")
        for name, value, choices in (("sort order", self.sort, SORTS), ("method", self.method, METHODS)):
            if value and value not in choices:
                raise Refused(f"“{value[:40]}” is not a {name}. Choose from: {', '.join(choices)}.")
        for date in filter(None, (self.since, self.until)):
            _span(date)
        return self

    def __str__(self) -> str:
        return "&".join(filter(None, (self._clauses_written, self._rest_written, self._page_written)))

    def pairs(self) -> Iterator[tuple[str, str]]:
        """Yield the names and values of the address, without the page, in their order."""
        for clause in self.clauses:
            yield from _clause_pairs(clause)
        yield from self._other_pairs()

    def narrowed_address(self, tags: Iterable[str]) -> str:
        """Write the query with one more clause. A page needs hundreds of these, so no new query is made."""
        return self._written_around(_clause_pairs(tags))

    def excluding_address(self, tags: Iterable[str]) -> str:
        return self._written_around(("not", tag) for tag in tags)

    @property
    def is_filtered(self) -> bool:
        return bool(self.clauses or self.excluded or self.text or self.owner or self.since or self.until)

    @property
    def period(self) -> tuple[datetime, datetime]:
        """The first and the last moment that the dates allow."""
        return _span(self.since)[0] if self.since else datetime.min, _span(self.until or "9999")[1]

    def changed(self, **fields: Any) -> "Query":
        """Return a changed query, back on its first page."""
        return replace(self, **{"page": 1, **fields})

    def with_clause_at(self, position: int, tags: Iterable[str]) -> "Query":
        """Replace a clause, or with no tags remove it."""
        clauses = (*self.clauses[:position], _distinct(tags), *self.clauses[position + 1 :])
        return self.changed(clauses=tuple(filter(None, clauses)))

    def cleared(self) -> "Query":
        return Query(sort=self.sort, method=self.method)

    def _written_around(self, pairs: Iterable[tuple[str, str]]) -> str:
        return "&".join(filter(None, (self._clauses_written, _written(pairs), self._rest_written)))

    def _other_pairs(self) -> Iterator[tuple[str, str]]:
        yield from (("not", tag) for tag in self.excluded)
        yield from ((name, getattr(self, field)) for field, name in NAMES.items() if getattr(self, field))

    @cached_property
    def _clauses_written(self) -> str:
        return _written(pair for clause in self.clauses for pair in _clause_pairs(clause))

    @cached_property
    def _rest_written(self) -> str:
        return _written(self._other_pairs())

    @property
    def _page_written(self) -> str:
        return f"page={self.page}" if self.page > 1 else ""


def _clause_pairs(tags: Iterable[str]) -> Iterator[tuple[str, str]]:
    return (("or" if place else "tag", tag) for place, tag in enumerate(tags))


def _written(pairs: Iterable[tuple[str, str]]) -> str:
    return "&".join(f"{name}={text if text.isascii() and text.isalnum() else quote_plus(text)}" for name, text in pairs)


def _distinct(tags: Iterable[str]) -> tuple[str, ...]:
    by_key: dict[str, str] = {}
    for tag in tags:
        by_key.setdefault(tag_key(tag), tag)
    return tuple(by_key.values())


def _span(date: str) -> tuple[datetime, datetime]:
    """Return the first and the last second of a year, a month or a day."""
    refusal = Refused(f"“{date[:40]}” is not a date. Write a year, a month or a day: 2008, 2008-05 or 2008-05-17.")
    if not (match := DATE.fullmatch(date)):
        raise refusal
    year, month, day = match.groups()
    try:
        first = datetime(int(year), int(month or 1), int(day or 1))
    except ValueError:
        raise refusal from None
    last_month = int(month or 12)
    return first, datetime(first.year, last_month, int(day or monthrange(first.year, last_month)[1]), 23, 59, 59)
