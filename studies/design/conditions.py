"""What a condition lets a participant use."""

import hashlib
from dataclasses import replace
from typing import TYPE_CHECKING

from django.conf import settings

from browser import __version__
from collection.browsing import BrowsingOptions
from collection.edition import current_edition
from collection.errors import Refused
from collection.rulebook import SETTING_AREAS
from studies.models import Condition

if TYPE_CHECKING:
    from directory.finished import Directory


def parse_settings(text: str) -> dict[str, str]:
    parsed = {}
    for line in filter(str.strip, text.splitlines()):
        name, equals, value = map(str.strip, line.partition("="))
        area, _, setting = name.partition(".")
        if not (equals and area in SETTING_AREAS and setting):
            raise Refused(f"“{line[:60]}” is not a setting. Write facets.overlap = 0.1 or directory.branching = 10.")
        if setting == "method":
            raise Refused(f"Choose the method in the condition’s field “{area}”, not among its settings.")
        parsed[name] = value
    return parsed


def check_settings(text: str) -> None:
    from directory.options import DirectoryOptions
    from facets.options import FacetOptions

    readers = {"facets": FacetOptions.parse, "directory": DirectoryOptions().overridden}
    for name, value in parse_settings(text).items():
        area, _, setting = name.partition(".")
        readers[area]({setting: value})


def options_for(condition: Condition) -> BrowsingOptions:
    return BrowsingOptions(
        search=condition.search,
        facets=bool(condition.facets),
        cloud=condition.cloud,
        directory=bool(condition.directory),
        downloads=False,
        facet_method=condition.facets,
        directory_method=condition.directory,
        settings=parse_settings(condition.settings),
    )


def describe(condition: Condition) -> str:
    """Tell participants what they can use, in words that favour no condition and name no method."""
    ways = {
        "typing words into the search box": condition.search,
        "clicking tags in a list of popular tags": condition.cloud,
        "clicking tags that are sorted into groups": condition.facets,
        "opening categories and their subcategories": condition.directory,
    }
    return condition.description or f"You look for photos by {', or by '.join(way for way in ways if ways[way])}."


def settings_hash(condition: Condition) -> str:
    """Hash all that shapes the condition's pages, apart from the collection."""
    from directory.published import default_options

    options, rules = options_for(condition), current_edition().rules
    shaping = (
        replace(options, settings={}),
        sorted(options.settings_for("facets", rules).items()) if options.facets else None,
        default_options().overridden(options.settings_for("directory", rules)) if options.directory else None,
        settings.FACETRY_MODEL,
        __version__,
    )
    return hashlib.blake2b(repr(shaping).encode(), digest_size=8).hexdigest()


def load_directory(condition: Condition) -> "Directory":
    """Return the condition's directory. One with settings of its own is built the first time."""
    from directory.published import LANE, default_options, directory_of

    edition = current_edition(LANE)
    chosen = options_for(condition).settings_for("directory", edition.rules) | {"method": condition.directory}
    return directory_of(edition, default_options().overridden(chosen))
