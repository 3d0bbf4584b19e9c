"""What an address on flickr.com stands for."""

import re
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from collection.errors import Refused

SITE = "https://www.flickr.com"
_HOST = re.compile(r"(https?://)?((www|m|secure)\.)?flickr\.com(/|$)", re.I)
_CRITERIA = {"text", "tags", "user_id", "group_id"}
_FILTERS = {"tag_mode", "license", "min_upload_date", "max_upload_date", "min_taken_date", "max_taken_date"}


@dataclass(frozen=True)
class Address:
    """A group's pool, a user's photos, or a search, which may be within a user's photos."""

    group: str = ""
    user: str = ""
    search: dict[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        """The one spelling, by which the next import knows its source."""
        if self.group:
            return f"{SITE}/groups/{self.group}/pool/"
        if self.user:
            return f"{SITE}/photos/{self.user}/" + (f"tags/{self.search['tags']}/" if self.search else "")
        return f"{SITE}/search/?{urlencode(sorted(self.search.items()))}"

    @property
    def name(self) -> str:
        words = [self.group, self.user, *(value for name, value in sorted(self.search.items()) if name in _CRITERIA)]
        return "-".join(re.findall(r"[\w@]+", " ".join(["flickr", *words])))[:80]


def is_flickr(location: str) -> bool:
    return bool(_HOST.match(location))


def parse_address(location: str) -> Address:
    parts = urlsplit(f"{SITE}/{_HOST.sub('', location)}")
    match [unquote(step) for step in parts.path.split("/") if step and not re.fullmatch(r"page\d+", step)]:
        case ["groups", group] | ["groups", group, "pool"]:
            return Address(group=group)
        case ["photos", "tags", tag]:
            return Address(search={"tags": tag})
        case ["photos" | "people", user]:
            return Address(user=user)
        case ["photos", user, "tags", tag]:
            return Address(user=user, search={"tags": tag})
        case ["search"]:
            asked = {"text" if name == "q" else name: value for name, value in parse_qsl(parts.query)}
            search = {name: value for name, value in asked.items() if name in _CRITERIA | _FILTERS}
            dates = [value for name, value in search.items() if name.endswith("upload_date")]
            if search.keys() & _CRITERIA and all(re.fullmatch(r"[0-9]{1,10}", date) for date in dates):
                return Address(search=search)
    raise Refused(
        f"{location}: of Flickr's addresses, these can be imported: {SITE}/groups/NAME/pool/, "
        f"{SITE}/photos/NAME/, {SITE}/photos/tags/TAG and {SITE}/search/?text=WORDS."
    )
