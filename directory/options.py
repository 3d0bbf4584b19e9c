"""Everything that can be set about a directory, and how it is read from and written to saved settings."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from typing import Any, Self

from collection.errors import Refused
from facets.options import Method, Range, read_choice, read_number


class Variant(StrEnum):
    """The similarity and centrality of the paper's hierarchy (section 3.2)."""

    COOCCURRENCE = "cooccurrence"  # with degree centrality, after Benz and others
    COSINE = "cosine"  # with closeness centrality, after Heymann and Garcia-Molina


RANGES = {"branching": Range(int, 2, 200), "related": Range(int, 0, 200)}
CHOICES: dict[str, type[StrEnum]] = {"method": Method, "variant": Variant}


@dataclass(frozen=True, slots=True)
class DirectoryOptions:
    """A field's name is its setting's name."""

    method: Method = Method.DEFAULT
    branching: int = 20  # b: the most subcategories on a page
    related: int = 20  # m: the most related categories on a page
    variant: Variant = Variant.COOCCURRENCE  # the paper's method's alone

    def overridden(self, settings: Mapping[str, str]) -> Self:
        """Apply settings such as {"branching": "12"}, where an empty text changes nothing. Raises Refused."""
        return replace(self, **{name: _read(name, text.strip()) for name, text in settings.items() if text.strip()})

    def settings(self) -> dict[str, str]:
        return {name: str(value) for name, value in asdict(self).items()}


def _read(name: str, text: str) -> Any:
    if name in RANGES:
        return read_number(name, text, RANGES[name])
    if name in CHOICES:
        return read_choice(name, text, CHOICES[name])
    raise Refused(f"The directory has no setting “{name}”. It has: {', '.join([*CHOICES, *RANGES])}.")
