"""The known kinds, read from the files in this folder and extended by curators."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from collection.text import tag_key
from facets.meaning.senses import Sense, Source
from facets.meaning.spelling import squash

MINOR = 0.45  # too little by itself: usage must speak for such a sense
CURATED = 2.0
MOST_EXAMPLES = 40  # of a kind; more would cost time and tell the model nothing new


@dataclass(frozen=True)
class Kind:
    title: str
    theme: str = ""
    broader: str = ""  # the title that it shares with its sisters in a collection that has few of them
    closed: bool = False  # a word that merely resembles its words is not one of them
    exclusive: bool = False  # a photo has one at most
    ordered: bool = False
    loose: bool = False  # its words are of one kind only in a wide sense
    vague: bool = False  # its words are alike, but a poor way to split photos


@dataclass(frozen=True)
class Catalogue:
    kinds: Mapping[str, Kind]  # by title
    senses: Mapping[str, list[Sense]]  # by squashed form
    examples: Mapping[str, list[str]]  # each kind's English words, to compare other words with
    markers: Mapping[str, str]  # the kind of a proper name that begins or ends with this form

    @cached_property
    def marker_pattern(self) -> re.Pattern[str]:
        return re.compile("|".join(sorted(self.markers, key=lambda marker: (-len(marker), marker))))

    @cached_property
    def _translations(self) -> dict[tuple[str, str], dict[str, Sense]]:
        """The forms that mean one thing and nothing else, by its kind and concept."""
        forms: dict[tuple[str, str], dict[str, Sense]] = defaultdict(dict)
        for form, (sense, *others) in self.senses.items():
            if not others and sense.belief > MINOR:
                forms[sense.kind, sense.concept][form] = sense
        return forms

    def extended(self, words: Iterable[tuple[str, str]]) -> "Catalogue":
        """Add curators' words, each with the title of a known or a new kind. A word takes its translations along."""
        kinds, senses, examples = dict(self.kinds), dict(self.senses), dict(self.examples)
        titles = {tag_key(title): title for title in kinds}
        for word, target in words:
            title, form = titles.setdefault(tag_key(target), target), squash(word)
            kinds.setdefault(title, Kind(title))
            examples[title] = [*examples.get(title, ()), tag_key(word)]
            own = self.senses.get(form, [])
            agreeing = [sense for sense in own if sense.kind == title]
            moved = {form: agreeing[0] if agreeing else Sense(title, CURATED, Source.CURATOR, concept=form)}
            if not agreeing and len(own) == 1 and own[0].concept == form:
                moved |= self._translations[own[0].kind, form]
            for each, sense in moved.items():
                position = sense.position if agreeing else 0
                senses[each] = [sense._replace(kind=title, belief=CURATED, source=Source.CURATOR, position=position)]
        return Catalogue(kinds, senses, examples, self.markers)


@cache
def load_catalogue() -> Catalogue:
    kinds: dict[str, Kind] = {}
    markers: dict[str, str] = {}
    senses: dict[str, list[Sense]] = defaultdict(list)
    examples: dict[str, list[str]] = defaultdict(list)
    for path in sorted(Path(__file__).parent.glob("*.toml")):
        content = tomllib.loads(path.read_text(encoding="utf-8"))
        for title, traits in content["kinds"].items():
            words = listed(traits.pop("words", ""))
            markers |= {squash(marker): title for marker in listed(traits.pop("markers", ""))}
            kinds[title] = kind = Kind(title, content["theme"], **traits)
            for position, entry in enumerate(words, 1):
                for sense in parse_entry(entry, title, position * kind.ordered):
                    form = squash(sense.spelling)
                    senses[form].append(sense)
                    if form == sense.concept and sense.belief > MINOR and len(examples[title]) < MOST_EXAMPLES:
                        examples[title].append(sense.spelling)
    return Catalogue(kinds, dict(senses), dict(examples), markers)


def listed(text: str) -> list[str]:
    return [item for piece in text.split(",") if (item := piece.strip())]


def parse_entry(entry: str, kind: str, position: int) -> Iterator[Sense]:
    """Read `a=b~c?:IT`: a and b mean the same and c nearly so, c more often means something else, all lie in Italy."""
    words, _, country = entry.partition(":")
    groups = [group.split("=") for group in words.split("~")]
    family = squash(groups[0][0].removesuffix("?"))
    for group in groups:
        concept = squash(group[0].removesuffix("?"))
        for word in group:
            belief = MINOR if word.endswith("?") else 1.0
            yield Sense(kind, belief, Source.CATALOGUE, concept, family, word.removesuffix("?"), country, position)
