"""What one photo shows, and what its photographer calls it."""

from typing import NamedTuple

from collection.sample.names import plural
from collection.sample.town import DISTRICTS

_HERE = {district.name: district.phrase for district in DISTRICTS}
_WHEN = {
    "sunrise": "at sunrise",
    "morning": "in the morning light",
    "afternoon": "in the afternoon",
    "sunset": "at sunset",
    "dusk": "at dusk",
    "night": "by night",
}
_UNDER = {
    "sunshine": "under a clear sky",
    "clouds": "under the clouds",
    "rain": "in the rain",
    "snow": "in the snow",
    "fog": "in the fog",
    "storm": "before the storm",
}
TITLE_FORMS = 8


class Scene(NamedTuple):
    """A word from each planted dimension; empty where the photo has none."""

    district: str
    season: str
    weather: str
    hour: str
    building: str = ""
    animal: str = ""
    vehicle: str = ""
    flower: str = ""
    tree: str = ""
    colour: str = ""
    style: str = ""

    def title(self, form: int, town: str) -> str:
        painted = self.vehicle or self.building
        subject = self.animal or (self.flower and plural(self.flower)) or (painted and f"{self.colour} {painted}")
        if not subject or form == 0:
            text = f"{self.season} {self.hour} {_HERE[self.district]}"
        elif form == 1:
            text = f"{subject}, {town.title()}"
        elif form in (2, 3):
            text = f"{subject} {_HERE[self.district]}"
        elif form in (4, 5):
            text = f"{subject} {_WHEN[self.hour]}"
        elif form == 6:
            text = f"{subject} {_UNDER[self.weather]}"
        else:
            text = f"{subject}, one {self.season} {self.hour}"
        text = text.lstrip()
        return text[0].upper() + text[1:]
