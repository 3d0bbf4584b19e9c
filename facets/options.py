"""Everything that can be set about mining, and how it is read from and written to saved settings."""

import csv
import io
import math
from collections.abc import Mapping
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any, NamedTuple, Self, TypeVar

from collection.errors import Refused
from collection.text import tag_key

MOST_LISTED = 200
Choice = TypeVar("Choice", bound=StrEnum)


class Method(StrEnum):
    DEFAULT = "default"
    PAPER = "paper"


class Cost(StrEnum):
    """The paper's five cost functions (section 3.3)."""

    OCCURRENCES = "occurrences"
    UNIFORM = "uniform"
    CAPPED = "capped"
    LOGISTIC = "logistic"
    LOGISTIC_CUTOFF = "logistic_cutoff"


class Range(NamedTuple):
    number: type[int] | type[float]
    least: float
    most: float


RANGES = {
    "cap": Range(float, 1, 10**9),
    "alpha": Range(float, 0, 1000),
    "beta": Range(float, 0, 10**9),
    "cutoff_alpha": Range(float, 0, 1000),
    "cutoff_beta": Range(float, 0, 10**9),
    "overlap": Range(float, 0, 1),
    "min_appearance": Range(int, 1, 10**9),
    "facets": Range(int, 1, 20),
}


@dataclass(frozen=True, slots=True)
class FacetOptions:
    """A field's name is its setting's name. None leaves the value to the method, which derives it from the subset."""

    method: Method = Method.DEFAULT
    cost: Cost = Cost.LOGISTIC_CUTOFF  # this and the next five are the paper's method's alone
    cap: float | None = None  # Θ
    alpha: float | None = None
    beta: float | None = None
    cutoff_alpha: float | None = None
    cutoff_beta: float | None = None
    overlap: float | None = None  # the share of the rarer tag's photos that two values of a facet must stay under
    min_appearance: int | None = None
    excluded: tuple[str, ...] = ()  # tag keys
    facets: int | None = None

    @classmethod
    def parse(cls, settings: Mapping[str, str]) -> Self:
        """Read settings such as {"overlap": "0.1"}, where an empty text means the default. Raises Refused."""
        return cls(**{name: _read(name, text.strip()) for name, text in settings.items() if text.strip()})

    def settings(self) -> dict[str, str]:
        """Return what differs from the defaults, as `parse` reads it."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {field.name: _write(values[field.name]) for field in fields(self) if values[field.name] != field.default}


def _read(name: str, text: str) -> Any:
    if name in RANGES:
        return read_number(name, text, RANGES[name])
    if name == "method":
        return read_choice(name, text, Method)
    if name == "cost":
        return read_choice(name, text, Cost)
    if name == "excluded":
        return read_tags(text)
    known = ", ".join(field.name for field in fields(FacetOptions))
    raise Refused(f"Facets have no setting “{name}”. They have: {known}.")


def read_choice(name: str, text: str, choices: type[Choice]) -> Choice:
    try:
        return choices(text.lower())
    except ValueError:
        raise Refused(f"The {name} must be one of {', '.join(choices)}, not “{text}”.") from None


def read_number(name: str, text: str, allowed: Range) -> float:
    try:
        number = allowed.number(text)
    except ValueError:
        number = math.nan
    if not allowed.least <= number <= allowed.most:
        kind = "a whole number" if allowed.number is int else "a number"
        raise Refused(f"The setting {name} must be {kind} from {allowed.least:,} to {allowed.most:,}, not “{text}”.")
    return number


def read_tags(text: str) -> tuple[str, ...]:
    try:
        rows = list(csv.reader(io.StringIO(text, newline=""), skipinitialspace=True, strict=True))
    except csv.Error as error:
        raise Refused(f'Write tags between commas, with "quotes" around one that has a comma ({error}).') from None
    tags = tuple(dict.fromkeys(key for row in rows for cell in row if (key := tag_key(cell))))
    if len(tags) > MOST_LISTED:
        raise Refused(f"At most {MOST_LISTED} tags can be listed, not {len(tags):,}.")
    return tags


def _write(value: object) -> str:
    if isinstance(value, tuple):
        line = io.StringIO()
        csv.writer(line, lineterminator="").writerow(value)
        return line.getvalue()
    return str(value).removesuffix(".0")
