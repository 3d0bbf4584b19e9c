"""One thing that a word may mean."""

from enum import IntEnum
from typing import NamedTuple


class Source(IntEnum):
    """What gave a tag its kind."""

    NONE = 0
    CURATOR = 1
    CATALOGUE = 2
    GAZETTEER = 3
    PATTERN = 4
    PHRASE = 5  # its main word
    NAME = 6  # a word such as "lake" in a proper name
    MODEL = 7
    DISCOVERY = 8


class Sense(NamedTuple):
    kind: str
    belief: float  # 0 to 1, and more for a curator's word
    source: Source
    concept: str = ""  # within a kind, equal for words that surely mean the same
    family: str = ""  # equal for words that nearly do
    spelling: str = ""  # as the catalogue writes it
    country: str = ""  # the ISO code of a place
    position: int = 0  # in its kind's natural order


# The kinds that code fills. The catalogue gives them their themes and traits.
COUNTRIES, REGIONS, COUNTIES = "Countries", "States and regions", "Counties"
CITIES, NEIGHBOURHOODS, LANDMARKS = "Cities", "Neighbourhoods", "Landmarks"
YEARS, DECADES, CENTURIES, MONTHS, WEEKDAYS = "Years", "Decades", "Centuries", "Months", "Days of the week"
CAMERA_MODELS, LENSES = "Camera models", "Lenses"
FIRST_NAMES, NAMED_PEOPLE, DIRECTIONS = "First names", "Named people", "Directions"
