"""Dates as cameras, spreadsheets and people write them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

_YEAR_FIRST = re.compile(r"(\d{4})[-:/.年](\d{1,2})(?:[-:/.月](\d{1,2})日?)?(?!\d)(.*)")
_YEAR_LAST = re.compile(r"(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d{2})(?!\d)(.*)")
_HALF_OF_DAY = r"(?:([ap])m?\b)?"  # a whole word, as zones such as PDT and AEST begin alike
_CLOCK = re.compile(
    rf"(?:[T ,]+(\d{{1,2}})[:.](\d\d)(?:[:.](\d\d))?(?:[.,]\d+)?\s*{_HALF_OF_DAY}.*|Z|[+-]\d\d:\d\d)?", re.I
)
_NUMBER = re.compile(r"\d+(\.\d+)?")
_NO_DATE = re.compile(r"0000.*|[\s:0-]*|null|none|nan|nat|n/?a|n\.? ?d\.?|\\n|unknown|undated", re.I)
_EXCEL_EPOCH, _UNIX_EPOCH = datetime(1899, 12, 30), datetime(1970, 1, 1)


def parse_date(text: str, order: str = "") -> datetime | None:
    """Return the wall clock without its zone, or None where the text says that there is no date.

    A missing month or day is the first. Raises ValueError for text that is no date, or needs an `order`.
    """
    if len(text) >= 10 and text[4] == "-":
        with suppress(ValueError):
            moment = datetime.fromisoformat(text)
            return moment.replace(tzinfo=None) if moment.tzinfo else moment
    text = " ".join(text.split())[:100]
    if _NO_DATE.fullmatch(text):
        return None
    try:
        return _spelled_otherwise(text, order)
    except OverflowError as error:
        raise ValueError(text) from error


def date_or_none(text: str) -> datetime | None:
    with suppress(ValueError):
        return parse_date(text)
    return None


def orders_that_fit(text: str) -> set[str] | None:
    """Return the ways to read a date such as 01/02/2024, or None if its reading does not depend on one."""
    match = _YEAR_LAST.fullmatch(text.strip())
    if not match or int(match[1]) == int(match[3]):
        return None
    fits = {order for order, month in (("dmy", match[3]), ("mdy", match[1])) if 1 <= int(month) <= 12}
    # Nobody writes the month first between dots, unless the numbers prove it.
    return {"dmy"} if match[2] == "." and len(fits) == 2 else fits or None


def infer_order(dates: Iterable[tuple[int, str]]) -> tuple[str, list[tuple[int, str]]]:
    """Return the one order that fits all of a column's numbered dates or, if there is none, the dates in doubt."""
    first: dict[frozenset[str], tuple[int, str]] = {}
    for number, text in dates:
        if fits := orders_that_fit(text):
            first.setdefault(frozenset(fits), (number, text))
    proofs = {min(fits): date for fits, date in first.items() if len(fits) == 1}
    return (min(proofs), []) if len(proofs) == 1 else ("", list((proofs or first).values()))


def _spelled_otherwise(text: str, order: str) -> datetime:
    if _NUMBER.fullmatch(text):
        return _from_number(text)
    if match := _YEAR_FIRST.fullmatch(text):
        return _at(int(match[1]), int(match[2]) or 1, int(match[3] or 1) or 1, match[4])
    if match := _YEAR_LAST.fullmatch(text):
        fits = {order} if order else orders_that_fit(text) or {"dmy"}
        if len(fits) > 1:
            raise ValueError(text)
        day, month = (match[1], match[3]) if fits == {"dmy"} else (match[3], match[1])
        year = int(match[4])
        if len(match[4]) == 2:
            year += 2000 if 2000 + year <= datetime.now().year else 1900  # no photo was taken in the future
        return _at(year, int(month), int(day), match[5])
    from dateutil import parser

    # A date that changes with the default year states none.
    one, other = (parser.parse(text, default=datetime(year, 1, 1), ignoretz=True) for year in (2000, 2004))
    if one != other:
        raise ValueError(text)
    return one.replace(year=one.year - 100) if one.year > datetime.now().year and str(one.year) not in text else one


def _at(year: int, month: int, day: int, clock: str) -> datetime:
    match = _CLOCK.fullmatch(clock)
    if not match:
        raise ValueError(clock)
    hour, minute, second = (int(part or 0) for part in match.groups()[:3])
    if match[4]:
        hour = hour % 12 + (12 if match[4].lower() == "p" else 0)
    return datetime(year, month, day, hour, minute, second)


def _from_number(text: str) -> datetime:
    digits = text.partition(".")[0]
    match len(digits):
        case 4:
            return datetime(int(digits), 1, 1)
        case 5:
            return _EXCEL_EPOCH + timedelta(seconds=round(float(text) * 86_400))
        case 8 | 14:
            return datetime.strptime(digits.ljust(14, "0"), "%Y%m%d%H%M%S")
        case 9 | 10:
            return _UNIX_EPOCH + timedelta(seconds=int(digits))
        case 12 | 13:
            return _UNIX_EPOCH + timedelta(seconds=int(digits) // 1000)
    raise ValueError(text)
